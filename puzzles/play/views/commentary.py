"""An attempt in words: its headline, where its extra moves went, and the text to share."""

from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from puzzles.boards.scoring import MAX_PRESSES
from puzzles.models import Attempt
from puzzles.play.review import Review, extra_moves
from puzzles.standings.outcomes import Outcome, outcome_of

STRIP_LENGTH = 40
STRIP_ROW = 10


def headline(attempt: Attempt) -> str:
    if attempt.is_solved:
        verdict = f"{apnumber(attempt.over_par)} over par" if attempt.over_par else "on par"
        return f"Solved in {attempt.score}, {verdict}"
    if len(attempt.presses) == MAX_PRESSES:
        return f"Ended at the limit of {MAX_PRESSES:,} presses"
    return f"Gave up after {_count(attempt.score, 'move')}"


def where_the_moves_went(attempt: Attempt, review: Review) -> str:
    if not attempt.is_solved:
        left, nearest = review.distances[-1], min(review.distances)
        sentence = f"The board was {_count(left, 'move')} from solved at the end."
        if nearest < min(left, review.distances[0]):
            sentence += f" After press {review.distances.index(nearest)} it needed only {nearest}."
        return sentence
    if not attempt.over_par:
        return "No move was wasted: every press brought the board closer."
    extra = extra_moves(attempt)
    causes = {
        pluralize(extra.undone, "a slip that was undone,slips that were undone"): extra.undone,
        "presses that cancelled each other": extra.cancelled,
        "a longer solution than the best": extra.longer,
    }
    spent = {cause: moves for cause, moves in causes.items() if moves}
    total = _count(attempt.over_par, "extra move")
    if len(spent) == 1:
        return f"The {total.removeprefix('1 ')} went on {next(iter(spent))}."
    listed = get_text_list([f"{moves} on {cause}" for cause, moves in spent.items()], "and")
    return f"Of {total}, {listed.replace(' on ', ' went on ', 1)}."


def why_unranked(attempt: Attempt) -> str:
    """For a solved attempt at a daily that holds no place."""
    if not attempt.policy.ranks:
        return "Replays are unranked."
    reasons = {
        Outcome.VOIDED: "This day was voided.",
        Outcome.STRUCK: f"A moderator struck this result: {attempt.strike_reason}",
        Outcome.LATE: "Played after its day, so unranked.",
        Outcome.ASSISTED: "Unranked, as a hint was used. The streak is kept.",
        Outcome.PREVIEWED: "Unranked, as you saw this board as a curator.",
    }
    cause = "you signed in after its day closed" if attempt.claimed_late else "a moderator hid you"
    return reasons.get(outcome_of(attempt), f"Unranked, as {cause}.")


def share_text(attempt: Attempt, review: Review, link: str) -> str:
    """Says how each move went, and nothing of where it was."""
    par = attempt.puzzle.proven_par
    outcome = f"{_count(attempt.score, 'move')}, par {par}" if attempt.is_solved else "gave up"
    if attempt.assisted:
        outcome += ", with a hint"
    if not attempt.on_time:
        outcome += " (archive)" if attempt.policy.ranks else " (replay)"
    marks = [
        "🟩" if step.after < step.before else "🔺" if step.led_away else "⬜"
        for step in review.steps
        if not step.is_undo
    ]
    shown = marks[:STRIP_LENGTH]
    strip = ["".join(shown[start : start + STRIP_ROW]) for start in range(0, len(shown), STRIP_ROW)]
    if len(marks) > len(shown):
        strip.append(f"and {len(marks) - len(shown)} more")
    number = attempt.daily and attempt.daily.number
    return "\n".join([f"Token Flip #{number}: {outcome}", *strip, link])


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{pluralize(number)}"
