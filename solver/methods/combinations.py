"""Search over sets of presses: order does not matter, so each cell is pressed or not, once.

Two sweeps decide the cells, one from each end of the board, and meet in the middle. A sweep drops
a set as soon as it leaves black a token that no undecided cell can turn. The search allows 1, 2,
4... presses, so that a short solution on a large board is found early.
"""

from collections.abc import Sequence

from solver.board import Board
from solver.geometry import SMALL_SIZE, Geometry, cells_of
from solver.methods.search import Found, over_budget

DEFAULT_BUDGET = 1_000_000
# A large board's states are longer numbers, which take more time and memory.
DEFAULT_BUDGET_LARGE = 300_000


def search(board: Board, budget: int | None = None) -> Found:
    order = _sweep_order(board.geometry)
    middle = len(order) // 2
    if budget is None:
        budget = DEFAULT_BUDGET if board.geometry.size <= SMALL_SIZE else DEFAULT_BUDGET_LARGE
    sweeper = _Sweeper(board, budget)
    allowed = 1
    while True:
        sweeper.cut_short = False
        front = sweeper.sweep(order, middle, allowed)
        back = sweeper.sweep(order[::-1], len(order) - middle, allowed) if front else {}
        # Each half starts from the board, so together they count its black tokens twice.
        solutions = (
            presses | rest
            for position, presses in front.items()
            if (rest := back.get(position ^ board.black)) is not None
        )
        best = min(solutions, key=int.bit_count, default=None)
        if not sweeper.cut_short or (best is not None and best.bit_count() <= allowed + 1):
            return Found(best, sweeper.visited)
        allowed = allowed * 2 if best is None else min(allowed * 2, best.bit_count() - 1)


def _sweep_order(geometry: Geometry) -> list[int]:
    """Along the longer side, so that few tokens are undecided at a time."""
    cells = cells_of(geometry.tokens)
    return sorted(cells, key=geometry.position) if geometry.width > geometry.height else [*cells]


class _Sweeper:
    def __init__(self, board: Board, budget: int) -> None:
        self._black = board.black
        self._flips = board.geometry.flips
        self._most_turned = max(flip.bit_count() for flip in self._flips)
        self._budget = budget
        self.visited = 0
        self.cut_short = False
        """Whether a set was dropped only because it needs more presses than are allowed."""

    def sweep(self, order: Sequence[int], count: int, allowed: int) -> dict[int, int]:
        """The positions after deciding the first `count` cells, each with its fewest presses."""
        turnable = [0] * (len(order) + 1)
        for index in reversed(range(len(order))):
            turnable[index] = turnable[index + 1] | self._flips[order[index]]
        states = {self._black: 0}
        for index, cell in enumerate(order[:count]):
            states = self._decide(states, cell, ~turnable[index + 1], allowed)
            self.visited += len(states)
            if self.visited > self._budget:
                raise over_budget("combinations")
        return states

    def _decide(
        self, states: dict[int, int], cell: int, settled: int, allowed: int
    ) -> dict[int, int]:
        flip, bit = self._flips[cell], 1 << cell
        after = {
            position: presses for position, presses in states.items() if not position & settled
        }
        for before, presses in states.items():
            position = before ^ flip
            if position & settled:
                continue
            length = presses.bit_count() + 1
            if length > allowed or position.bit_count() > (allowed - length) * self._most_turned:
                self.cut_short = True
            elif (rival := after.get(position)) is None or length < rival.bit_count():
                after[position] = presses | bit
        return after
