"""The label and techniques that a request asks for, and how far a board is from them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import inf, log

from solver.board import Board
from solver.coach import TECHNIQUES, whole_crosses
from solver.coach.sweeps import sweeps_of
from solver.difficulty import EFFORT_BANDS, LABELS, Grade
from solver.errors import GenerationError
from solver.geometry import Geometry, cells_of, mask_of

FEWEST_GUESSES = {"crosses": 0, "chase": 0, "one-guess": 1, "two-guesses": 2, "deep": 3}
_USUAL_PARS = {
    "easy": (3, 4),
    "medium": (5, 7),
    "hard": (8, 10),
    "expert": (12, 18),
    "crosses": (3, 4),
    "chase": (4, 6),
    "one-guess": (5, 8),
    "two-guesses": (8, 11),
    "deep": (12, 16),
}
_MOST_LINES_CHARGED = 5000


@dataclass(frozen=True)
class Target:
    label: str | None
    techniques: tuple[str, ...]
    """Empty for any."""

    @classmethod
    def of(cls, label: str | None, technique: str | Collection[str] | None = None) -> "Target":
        if label not in (None, *LABELS):
            raise GenerationError(f"The difficulty is one of {', '.join(LABELS)}, not {label!r}.")
        names = [technique] if isinstance(technique, str) else technique or ()
        for name in names:
            if name not in TECHNIQUES:
                known = ", ".join(TECHNIQUES)
                raise GenerationError(f"The technique is one of {known}, not {name!r}.")
        return cls(label, tuple(name for name in TECHNIQUES if name in names))

    @property
    def is_open(self) -> bool:
        """Whether any board will do."""
        return self.label is None and not self.techniques

    @cached_property
    def efforts(self) -> dict[str, tuple[float, float]]:
        """Each technique that will do, with the efforts at which it does."""
        return {
            name: EFFORT_BANDS[name][self.label] if self.label else (0, inf)
            for name in self.techniques or TECHNIQUES
            if self.label in (None, *EFFORT_BANDS[name])
        }

    def possible_pars(self, low: int, high: int) -> range:
        """Par is at least the guesses, and at most the effort."""
        if not self.efforts:
            return range(0)
        fewest = min(FEWEST_GUESSES[name] for name in self.efforts)
        most = max(end for _, end in self.efforts.values()) - 1
        return range(max(low, fewest), int(min(high, most)) + 1)

    def usual_pars(self, pars: range) -> range:
        """Those of `pars` at which the target is ordinary, for a request that names no par."""
        named = next(iter(self.efforts)) if self.techniques else self.label or LABELS[0]
        low, high = _USUAL_PARS[named]
        return range(max(low, pars[0]), min(high, pars[-1]) + 1) or pars[-2:]

    def is_met_by(self, graded: Grade) -> bool:
        return graded.technique in self.efforts and self.label in (None, graded.label)

    def miss(self, board: Board, presses: int, graded: Grade) -> float:
        """Smaller for a board that is nearer, so that a search can tell better from worse."""
        return min(self._miss(name, board, presses, graded) for name in self.efforts)

    def _miss(self, technique: str, board: Board, presses: int, graded: Grade) -> float:
        least, end = self.efforts[technique]
        if technique == graded.technique:
            return min(1, log(max(least / graded.effort, graded.effort / end)))
        fewest = FEWEST_GUESSES[technique]
        if graded.guesses < fewest:
            # Every edge needs that many presses, so each one that gains a press is progress.
            edges = {sweep.edge for sweep in sweeps_of(board.geometry)}
            return 2 + sum(max(0, fewest - (presses & edge).bit_count()) for edge in edges) / 4
        if technique != "crosses":
            return 1 + graded.guesses - fewest
        turns = sum(board.geometry.flips[cell].bit_count() for cell in cells_of(presses))
        false_crosses = mask_of(whole_crosses(board)) & ~presses
        return 1 + (turns - board.black.bit_count() + false_crosses.bit_count()) / 4


def grading_cost(geometry: Geometry, par: int, graded: Grade) -> int:
    """Roughly the microseconds that grading took. A seed must give the same board on any clock."""
    return 50 + 2 * geometry.size + 4 * min(graded.effort // par, _MOST_LINES_CHARGED)
