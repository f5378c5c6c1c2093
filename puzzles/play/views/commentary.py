"""An attempt in whole sentences: its headline, its placing, its extra moves and text to share."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, ngettext

from puzzles.boards.scoring import MAX_PRESSES
from puzzles.core import site
from puzzles.core.reasons import worded
from puzzles.models import Attempt
from puzzles.play.review import Review, extra_moves
from puzzles.standings.day_table import DayTable, Row
from puzzles.standings.outcomes import Outcome, outcome_of
from puzzles.web.ranks import nth_place

STRIP_LENGTH = 40
STRIP_ROW = 10


def headline(attempt: Attempt) -> str:
    if attempt.is_solved and attempt.over_par:
        # Translators: Both numbers count moves.
        return ngettext(
            "Solved in %(count)s, over par by %(over)s",
            "Solved in %(count)s, over par by %(over)s",
            attempt.score,
        ) % {"count": attempt.score, "over": attempt.over_par}
    if attempt.is_solved:
        # Translators: The number counts moves.
        return ngettext(
            "Solved in %(count)s, at par", "Solved in %(count)s, at par", attempt.score
        ) % {"count": attempt.score}
    if len(attempt.presses) == MAX_PRESSES:
        return gettext("Ended at the limit of %(most)s presses") % {"most": intcomma(MAX_PRESSES)}
    return ngettext(
        "Gave up after %(count)s move", "Gave up after %(count)s moves", attempt.score
    ) % {"count": attempt.score}


def placing(attempt: Attempt, table: DayTable, place: Row | None, *, is_open: bool) -> str:
    """How a solve compares with the rest of its day's. May be empty."""
    if not attempt.is_solved or table.daily.voided_at:
        return ""
    if place is None:
        # Translators: %(rank)s is an ordinal, such as 3rd.
        alone = gettext("You would have placed %(rank)s.")
        # Translators: "Joint" means tied with others.
        joint = gettext("You would have placed joint %(rank)s.")
    elif place.ranked:
        earned = ngettext(
            "You earned %(count)s point.", "You earned %(count)s points.", attempt.points
        )
        return f"{earned % {'count': attempt.points}} {_matched_or_beat(attempt, table)}".strip()
    elif is_open:
        return _matched_or_beat(attempt, table)
    else:
        alone = gettext("You would have been %(rank)s with an account.")
        joint = gettext("You would have been joint %(rank)s with an account.")
    is_joint = table.is_joint_at(attempt.score, counted=attempt.ranked)
    return (joint if is_joint else alone) % {"rank": nth_place(table.rank_of(attempt.score))}


def _matched_or_beat(attempt: Attempt, table: DayTable) -> str:
    """Kinder than a rank, which most of a day's solvers share. Nothing is said to the last."""
    others = table.count - attempt.ranked
    ahead = table.rank_of(attempt.score) - 1
    if ahead == others:
        return ""
    if not ahead:
        sentence = ngettext(
            "You matched or beat %(count)s other player.",
            "You matched or beat all %(count)s other players.",
            others,
        )
    else:
        sentence = ngettext(
            "You matched or beat %(beaten)s of %(count)s other player.",
            "You matched or beat %(beaten)s of %(count)s other players.",
            others,
        )
    return sentence % {"beaten": intcomma(others - ahead), "count": intcomma(others)}


def where_the_moves_went(attempt: Attempt, review: Review) -> str:
    if not attempt.is_solved:
        return _how_near_it_came(review.distances)
    extra = extra_moves(attempt)
    sentences = []
    if moves := extra.undone:
        sentences.append(
            ngettext(
                "Presses that were undone cost %(count)s extra move.",
                "Presses that were undone cost %(count)s extra moves.",
                moves,
            )
            % {"count": moves}
        )
    if moves := extra.cancelled:
        sentences.append(
            ngettext(
                "Pressing a token twice cost %(count)s extra move.",
                "Pressing a token twice cost %(count)s extra moves.",
                moves,
            )
            % {"count": moves}
        )
    if moves := extra.longer:
        sentences.append(
            ngettext(
                "Taking a longer way cost %(count)s extra move.",
                "Taking a longer way cost %(count)s extra moves.",
                moves,
            )
            % {"count": moves}
        )
    return " ".join(sentences) or gettext("No move was wasted.")


def _how_near_it_came(distances: list[int]) -> str:
    left, nearest = distances[-1], min(distances)
    at_the_end = ngettext(
        "The board was %(count)s move from solved at the end.",
        "The board was %(count)s moves from solved at the end.",
        left,
    ) % {"count": left}
    if nearest >= min(left, distances[0]):
        return at_the_end
    # Translators: The board needed only that many more moves.
    at_best = ngettext(
        "After press %(number)s it needed only %(count)s.",
        "After press %(number)s it needed only %(count)s.",
        nearest,
    ) % {"count": nearest, "number": distances.index(nearest)}
    return f"{at_the_end} {at_best}"


def why_unranked(attempt: Attempt) -> str:
    """For a solved attempt at a daily that holds no place."""
    if not attempt.policy.ranks:
        return gettext("Only your first try is ranked.")
    reasons = {
        Outcome.VOIDED: gettext("This day does not count."),
        Outcome.STRUCK: gettext("A moderator removed this result: %(reason)s")
        % {"reason": worded(attempt.strike_reason)},
        Outcome.LATE: gettext("You played this after its day, so it is unranked."),
        Outcome.ASSISTED: _why_assisted(attempt),
        Outcome.OWN_BOARD: gettext(
            "You sent this board in, so it is unranked. You keep your streak."
        ),
        Outcome.PREVIEWED: gettext("You saw this board as a curator, so it is unranked."),
    }
    if reason := reasons.get(outcome_of(attempt)):
        return reason
    if attempt.claimed_late:
        return gettext("You signed in after its day closed, so it is unranked.")
    return gettext("A moderator hid you, so it is unranked.")


def _why_assisted(attempt: Attempt) -> str:
    if not attempt.previewed_marks:
        return gettext("You used a hint, so it is unranked. You keep your streak.")
    if attempt.hinted:
        return gettext("You used a hint and Preview, so it is unranked. You keep your streak.")
    return gettext("You used Preview, so it is unranked. You keep your streak.")


def help_used(attempt: Attempt) -> str:
    """A sentence naming the help used. Empty if `why_unranked` already names it."""
    is_said = attempt.policy.ranks and outcome_of(attempt) == Outcome.ASSISTED
    return "" if is_said else attempt.help_note


def share_text(attempt: Attempt, review: Review, link: str, streak: int = 0) -> str:
    """Says how each move went, and nothing of where it was."""
    marks = [
        "🟩" if step.after < step.before else "🔺" if step.led_away else "⬜"
        for step in review.steps
        if not step.is_undo
    ]
    shown = marks[:STRIP_LENGTH]
    strip = ["".join(shown[start : start + STRIP_ROW]) for start in range(0, len(shown), STRIP_ROW)]
    if more := len(marks) - len(shown):
        # Translators: Follows a row of squares, one for each move, that was cut short.
        strip.append(ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more})
    if streak:
        strip.append("🔥 " + gettext("This is day %(day)s of my streak.") % {"day": streak})
    return "\n".join([_share_title(attempt), *strip, link])


def _share_title(attempt: Attempt) -> str:
    if not attempt.is_solved and attempt.assisted:
        # Translators: This and the next three begin the text that a player shares. The number is
        # the puzzle's.
        title = gettext("%(site)s #%(number)s: gave up, with help")
    elif not attempt.is_solved:
        title = gettext("%(site)s #%(number)s: gave up")
    elif attempt.assisted:
        title = ngettext(
            "%(site)s #%(number)s: %(count)s move, par %(par)s, with help",
            "%(site)s #%(number)s: %(count)s moves, par %(par)s, with help",
            attempt.score,
        )
    else:
        title = ngettext(
            "%(site)s #%(number)s: %(count)s move, par %(par)s",
            "%(site)s #%(number)s: %(count)s moves, par %(par)s",
            attempt.score,
        )
    number = attempt.daily and attempt.daily.number
    title %= {
        "site": site.name(),
        "number": number,
        "count": attempt.score,
        "par": attempt.puzzle.proven_par,
    }
    if attempt.on_time:
        return title
    if attempt.policy.ranks:
        # Translators: A shared result, of a puzzle that was played after its day.
        return gettext("%(result)s (archive)") % {"result": title}
    # Translators: A shared result, of a second try.
    return gettext("%(result)s (replay)") % {"result": title}
