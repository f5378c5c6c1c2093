"""The few large words at the head of a result."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, ngettext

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


def verdict_on(attempt: Attempt, table: DayTable | None, *, has_review: bool = True) -> Verdict:
    if not attempt.is_solved:
        remark = "Some boards need a second look."
        return Verdict(Tone.UNSOLVED, "", commentary.headline(attempt), remark)
    over, title = attempt.over_par, gettext("Solved in %(moves)d") % {"moves": attempt.score}
    if attempt.assisted:
        remark = f"Par is {attempt.puzzle.par}." if over else "That is the shortest way."
        return Verdict(Tone.SOLVED, "You got there", title, remark)
    if not over:
        return Verdict(Tone.PAR, "Perfect", title, _how_rare(attempt, table))
    if over <= NEAR:
        remark = ngettext("That is just %d move over par.", "That is just %d moves over par.", over)
        return Verdict(Tone.SOLVED, "So close", title, remark % over)
    offer = gettext("Par is %(par)d. Want to see how?")
    remark = offer if has_review else gettext("Par is %(par)d.")
    return Verdict(Tone.SOLVED, "You got there", title, remark % {"par": attempt.puzzle.par})


def _how_rare(attempt: Attempt, table: DayTable | None) -> str:
    """The table counts ranked solves, so it cannot speak of everyone who played."""
    if table and attempt.policy.ranks and table.count >= LEAST_FIELD:
        if table.at_par == attempt.ranked:
            return gettext("No other ranked player reached par.")
        if 2 * table.at_par <= table.count:
            return ngettext(
                "Only %(few)s of %(all)s ranked players reached par.",
                "Only %(few)s of %(all)s ranked players reached par.",
                table.at_par,
            ) % {"few": intcomma(table.at_par), "all": intcomma(table.count)}
    return gettext("That is par: the fewest moves possible.")
