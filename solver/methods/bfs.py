"""Breadth-first search over positions, a whole frontier at a time, from both ends."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice

import numpy as np
from numpy.typing import NDArray

from solver.board import Board
from solver.errors import BudgetExceeded
from solver.geometry import Geometry, cells_of, mask_of
from solver.methods.search import Found, over_budget

MAX_CELLS = 25
_WHITE = 255
# Up to 726,206 positions, or 3 MB. Every 5×5 board is within twice this radius, plus one.
_KEPT_RADIUS = 7

Frontier = NDArray[np.int32]


class Exploration:
    """The positions that presses reach from all white, nearest first.

    A position has one bit for each token, so that holes cost no memory.
    """

    def __init__(self, geometry: Geometry, budget: int | None = None) -> None:
        self._tokens = cells_of(geometry.tokens)
        if len(self._tokens) > MAX_CELLS:
            raise BudgetExceeded(
                f"The bfs method handles up to {MAX_CELLS} tokens, and this board has "
                f"{len(self._tokens)}. Use the gf2 method, which solves any board at once."
            )
        self._budget = budget
        self._flips = [_pack(geometry, geometry.flips[cell]) for cell in self._tokens]
        self.reached_by = np.zeros(1 << len(self._tokens), np.uint8)
        """By position: 0 until it is visited, then 1 + the token whose press led to it."""
        self.reached_by[0] = _WHITE
        self.visited = 1

    def unpack(self, position: int) -> int:
        return mask_of(self._tokens[index] for index in cells_of(position))

    def frontiers(self) -> Iterator[Frontier]:
        """The positions 0, 1, 2... presses from white.

        Order does not matter, so a position is extended only by tokens after the one that reached
        it. None is missed: drop the last token of a shortest route, and what remains is a
        position of the previous frontier that was reached by an earlier token.
        """
        frontier: Frontier = np.zeros(1, np.int32)
        reached_earlier = [1] * len(self._flips)
        while frontier.size:
            yield frontier
            found, total = [frontier[:0]], 0
            for token, flip in enumerate(self._flips):
                extendable, reached_earlier[token] = reached_earlier[token], total
                if extendable:
                    positions = np.bitwise_xor(frontier[:extendable], flip, dtype=np.intp)
                    positions = positions[self.reached_by[positions] == 0]
                    self.reached_by[positions] = token + 1
                    found.append(positions.astype(np.int32))
                    total += positions.size
                    if self._budget is not None and self.visited + total > self._budget:
                        raise over_budget("bfs")
            frontier = np.concatenate(found)
            self.visited += total

    def route(self, position: int) -> int:
        """The fewest presses between a visited position and white."""
        presses = 0
        while position:
            token = int(self.reached_by[position]) - 1
            presses |= 1 << self._tokens[token]
            position ^= self._flips[token]
        return presses


def search(board: Board, budget: int | None = None) -> Found:
    """The frontier d presses from the board is the frontier d presses from white, XOR the board.

    So one exploration serves both ends, and they meet at half the solution's length.
    """
    exploration = Exploration(board.geometry, budget)
    start = _pack(board.geometry, board.black)
    previous: Frontier = np.zeros(0, np.int32)
    for frontier in exploration.frontiers():
        # The previous frontier first: meeting it means an odd length, one shorter.
        for near in (previous, frontier):
            met = near[exploration.reached_by[near ^ start] != 0]
            if met.size:
                position = int(met[0])
                presses = exploration.route(position) ^ exploration.route(position ^ start)
                return Found(presses, exploration.visited)
        previous = frontier
    return Found(None, exploration.visited)


def is_within(board: Board, moves: int) -> bool:
    """Whether `moves` presses or fewer solve the board. Quick for many boards of one geometry."""
    radius = (moves + 1) // 2
    if not 0 < radius <= _KEPT_RADIUS:
        presses = search(board).presses
        return presses is not None and presses.bit_count() <= moves
    positions, ends = _near_white(board.geometry, radius)
    near_board = positions[: ends[: moves - radius + 1][-1]] ^ _pack(board.geometry, board.black)
    both = np.sort(np.concatenate([positions, near_board]))
    return bool((both[1:] == both[:-1]).any())


@lru_cache(maxsize=24)
def _near_white(geometry: Geometry, radius: int) -> tuple[Frontier, list[int]]:
    """The frontiers up to `radius`, end to end, and where each one ends."""
    frontiers = list(islice(Exploration(geometry).frontiers(), radius + 1))
    return np.concatenate(frontiers), list(accumulate(map(len, frontiers)))


def _pack(geometry: Geometry, black: int) -> int:
    if not geometry.holes:
        return black
    return sum((black >> cell & 1) << bit for bit, cell in enumerate(cells_of(geometry.tokens)))
