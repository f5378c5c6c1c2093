"""Par, which every player is told, for a caller that does not have it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import combinations, count
from math import comb
from operator import xor

from solver.board import Board
from solver.coach.search import MAX_LINES
from solver.coach.sweeps import sweeps_of

MAX_SOLUTIONS = 1 << 17


def find_par(board: Board) -> int | None:
    """The shortest chase from any presses on one edge. None if unsolvable, or past the limits.

    Each half of the edge is tried alone, with more and more guesses. Two halves make a solution
    when they leave the same tokens black, since those then cancel.
    """
    sweep = min(sweeps_of(board.geometry), key=lambda sweep: sweep.edge.bit_count())
    middle, size = len(sweep.effects) // 2, board.geometry.size
    first = _Half(sweep.chase(board.black), sweep.effects[:middle], size)
    second = _Half((0, 0), sweep.effects[middle:], size)
    spent = 0
    for guesses in count():
        spent += comb(len(first.effects), guesses) + comb(len(second.effects), guesses)
        if spent > MAX_LINES:
            break
        first.add(guesses)
        second.add(guesses)
        pairs = [(first.by_left[left], second.by_left[left]) for left in first.meeting(second)]
        if sum(len(ones) * len(others) for ones, others in pairs) > MAX_SOLUTIONS:
            break
        lengths = ((a ^ b).bit_count() for ones, others in pairs for a in ones for b in others)
        best = min(lengths, default=None)
        # A line that is still untried has more guesses than this, and so at least as many presses.
        if guesses >= len(second.effects) or (best is not None and best <= guesses + 1):
            return best
    return None


class _Half:
    def __init__(
        self, start: tuple[int, int], effects: Sequence[tuple[int, int]], size: int
    ) -> None:
        self._size = size
        self._start = start[0] | start[1] << size
        self.effects = [presses | left << size for presses, left in effects]
        self.by_left: defaultdict[int, list[int]] = defaultdict(list)
        """The presses of each line tried, by the tokens that they leave black."""

    def add(self, guesses: int) -> None:
        for chosen in combinations(self.effects, guesses):
            left, presses = divmod(reduce(xor, chosen, self._start), 1 << self._size)
            self.by_left[left].append(presses)

    def meeting(self, other: "_Half") -> set[int]:
        return self.by_left.keys() & other.by_left.keys()
