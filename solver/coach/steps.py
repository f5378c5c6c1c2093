"""What the coach answers with, and its JSON."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from solver.coach.techniques import TECHNIQUES


class StepJson(TypedDict):
    kind: str
    reason: str
    cell: int | None
    area: list[int]
    clue: int | None
    tried: list[int]


class ExplanationJson(TypedDict):
    technique: str
    label: str
    description: str
    guesses: int
    effort: int
    dropped: int
    symmetry: str | None
    steps: list[StepJson]


@dataclass(frozen=True)
class Step:
    kind: str
    """One of symmetry, cross, edge, guess, forced, dead-end and drop."""
    reason: str
    cell: int | None = None
    """The press that this step makes."""
    area: tuple[int, ...] = ()
    """The tokens to look at."""
    clue: int | None = None
    """The black token that forces the press, or that shows a line to have failed."""
    tried: tuple[int, ...] = ()
    """The presses of a dead end, in order. They last for this step only."""

    def as_json(self) -> StepJson:
        return {
            "kind": self.kind,
            "reason": self.reason,
            "cell": self.cell,
            "area": list(self.area),
            "clue": self.clue,
            "tried": list(self.tried),
        }


@dataclass(frozen=True)
class Explanation:
    technique: str
    guesses: int
    effort: int
    """The presses followed along every line that was tried, and one for each line dropped."""
    dropped: int
    """How many lines were dropped. The steps show one of them."""
    symmetry: str | None
    """A symmetry that the board and this solution share."""
    steps: tuple[Step, ...]

    @property
    def cells(self) -> tuple[int, ...]:
        """A shortest solution, in the order in which it was found."""
        return presses_in(self.steps)

    def as_json(self) -> ExplanationJson:
        return {
            "technique": self.technique,
            "label": TECHNIQUES[self.technique].label,
            "description": TECHNIQUES[self.technique].description,
            "guesses": self.guesses,
            "effort": self.effort,
            "dropped": self.dropped,
            "symmetry": self.symmetry,
            "steps": [step.as_json() for step in self.steps],
        }


@dataclass(frozen=True)
class Line:
    """One chase, right or wrong. Here a step has its `cell` even if the line then fails."""

    side: str
    edge: tuple[int, ...]
    solved: bool
    steps: tuple[Step, ...]

    @property
    def presses(self) -> tuple[int, ...]:
        return presses_in(self.steps)


def presses_in(steps: Iterable[Step]) -> tuple[int, ...]:
    return tuple(step.cell for step in steps if step.cell is not None)
