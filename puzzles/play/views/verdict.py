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
        remark = gettext("Some boards need a second look.")
        return Verdict(Tone.UNSOLVED, "", commentary.headline(attempt), remark)
    over = attempt.over_par
    # Translators: A heading. The number counts moves.
    title = ngettext("Solved in %(count)s", "Solved in %(count)s", attempt.score) % {
        "count": attempt.score
    }
    if attempt.assisted:
        remark = (
            gettext("Par is %(par)d.") % {"par": attempt.puzzle.par}
            if over
            else gettext("That is the shortest way.")
        )
        # Translators: A cheer for a solve that was over par, or had help.
        return Verdict(Tone.SOLVED, gettext("You got there"), title, remark)
    if not over:
        return Verdict(Tone.PAR, gettext("Perfect"), title, _how_rare(attempt, table))
    if over <= NEAR:
        remark = ngettext(
            "That is just %(count)s move over par.", "That is just %(count)s moves over par.", over
        )
        # Translators: A cheer for a solve just over par.
        return Verdict(Tone.SOLVED, gettext("So close"), title, remark % {"count": over})
    offer = gettext("Par is %(par)d. Want to see how?")
    remark = offer if has_review else gettext("Par is %(par)d.")
    return Verdict(
        Tone.SOLVED, gettext("You got there"), title, remark % {"par": attempt.puzzle.par}
    )


def _how_rare(attempt: Attempt, table: DayTable | None) -> str:
    """The table counts ranked solves, so it cannot speak of everyone who played."""
    if table and attempt.policy.ranks and table.count >= LEAST_FIELD:
        if table.at_par == attempt.ranked:
            return gettext("No other ranked player reached par.")
        if 2 * table.at_par <= table.count:
            return ngettext(
                "Only %(count)s of %(all)s ranked players reached par.",
                "Only %(count)s of %(all)s ranked players reached par.",
                table.at_par,
            ) % {"count": intcomma(table.at_par), "all": intcomma(table.count)}
    return gettext("That is par: the fewest moves possible.")
