"""The few large words at the head of a result."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.contrib.humanize.templatetags.humanize import intcomma

from puzzles.models import Attempt
from puzzles.play.views import commentary
from puzzles.standings.day_table import DayTable

# Up to this many moves over par is a near miss.
NEAR = 2
# With fewer solvers than this, a percentage would mislead.
LEAST_FIELD = 5


class Tone(StrEnum):
    PAR = auto()
    SOLVED = auto()
    UNSOLVED = auto()


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    cheer: str
    title: str
    remark: str


def verdict_on(attempt: Attempt, table: DayTable | None) -> Verdict:
    if not attempt.is_solved:
        remark = "Some boards need a second look."
        return Verdict(Tone.UNSOLVED, "", commentary.headline(attempt), remark)
    over, title = attempt.over_par, f"Solved in {attempt.score}"
    if attempt.assisted:
        remark = f"Par is {attempt.puzzle.par}." if over else "That is the shortest way."
        return Verdict(Tone.SOLVED, "You got there", title, remark)
    if not over:
        return Verdict(Tone.PAR, "Perfect", f"Par, in {attempt.score}", _how_rare(attempt, table))
    if over <= NEAR:
        return Verdict(Tone.SOLVED, "So close", title, f"Just {over} over par.")
    remark = f"There is a way in {attempt.puzzle.par}. Want to see it?"
    return Verdict(Tone.SOLVED, "You got there", title, remark)


def _how_rare(attempt: Attempt, table: DayTable | None) -> str:
    """The table counts ranked solves, so it can speak of solvers and not of all who played."""
    if table and attempt.policy.ranks and table.count >= LEAST_FIELD:
        if table.at_par == attempt.ranked:
            return "No other ranked solver has found it."
        if 2 * table.at_par <= table.count:
            return f"Only 1 in {intcomma(round(table.count / table.at_par))} solvers found it."
    return "It cannot be done in fewer."
