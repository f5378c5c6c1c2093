"""How hard a pack's boards are, one after another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log1p

from puzzles.models import Puzzle
from solver.difficulty import LABELS

# So that a pack of easy boards does not look as steep as any other.
_LEAST_CEILING = 30


@dataclass(frozen=True)
class Bar:
    puzzle: Puzzle
    # Out of 100.
    height: int
    # Its place, were the easiest first.
    rank: int

    @property
    def top(self) -> int:
        return 100 - self.height


def easiest_first(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """By label, and then by the coach's effort. Those that are not rated yet come last."""
    labels = (*LABELS, "")
    return sorted(puzzles, key=lambda one: (labels.index(one.difficulty), one.effort or 0))


def bars(puzzles: Sequence[Puzzle]) -> list[Bar]:
    """Efforts run from one to thousands, so heights go by their logarithms."""
    ceiling = log1p(max([_LEAST_CEILING, *(puzzle.effort or 0 for puzzle in puzzles)]))
    ranks = {puzzle.pk: rank for rank, puzzle in enumerate(easiest_first(puzzles))}
    return [
        Bar(puzzle, round(100 * log1p(puzzle.effort or 0) / ceiling), ranks[puzzle.pk])
        for puzzle in puzzles
    ]
