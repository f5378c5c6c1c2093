from django.db.models import TextChoices
from django.utils.translation import gettext, pgettext

from puzzles.models import Attempt
from puzzles.models.submissions import Submission


class Outcome(TextChoices):
    """How a first attempt stands, which is why it has a rank or none."""

    RANKED = "ranked", "Ranked"
    PLAYING = "playing", "Unfinished"
    GIVEN_UP = "given_up", "Gave up"
    VOIDED = "voided", "Voided"
    STRUCK = "struck", "Struck"
    LATE = "late", "Late"
    ASSISTED = "assisted", "Assisted"
    OWN_BOARD = "own_board", "Own board"
    PREVIEWED = "previewed", "Previewed"
    UNRANKED = "unranked", "Unranked"

    @property
    def for_players(self) -> str:
        """The labels are the staff's words, which name what a moderator or curator did."""
        plainer = {
            Outcome.RANKED: pgettext("a result", "Ranked"),
            Outcome.PLAYING: pgettext("a result", "Unfinished"),
            Outcome.GIVEN_UP: gettext("Gave up"),
            Outcome.VOIDED: gettext("Does not count"),
            Outcome.STRUCK: pgettext("a result", "Removed"),
            Outcome.ASSISTED: gettext("With help"),
            Outcome.PREVIEWED: gettext("Seen early"),
            Outcome.LATE: pgettext("a result", "Late"),
            # Translators: A result has no rank because its player made the board.
            Outcome.OWN_BOARD: gettext("Own board"),
            Outcome.UNRANKED: pgettext("a result", "Unranked"),
        }
        return plainer[self]


def outcome_of(attempt: Attempt) -> Outcome:
    reasons = {
        Outcome.RANKED: attempt.ranked,
        Outcome.VOIDED: attempt.daily and attempt.daily.voided_at,
        Outcome.PLAYING: not attempt.has_ended,
        Outcome.GIVEN_UP: not attempt.is_solved,
        Outcome.STRUCK: attempt.struck_at,
        Outcome.LATE: not attempt.on_time,
        Outcome.ASSISTED: attempt.assisted,
        Outcome.OWN_BOARD: attempt.previewed and _was_sent_by_its_player(attempt),
        Outcome.PREVIEWED: attempt.previewed,
    }
    return next((outcome for outcome, holds in reasons.items() if holds), Outcome.UNRANKED)


def _was_sent_by_its_player(attempt: Attempt) -> bool:
    return attempt.player_id in Submission.objects.senders_of([attempt.puzzle])
