"""Finding the reminders that are due, and sending each at most once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext, ngettext

from puzzles.core import days, site
from puzzles.models import Daily
from puzzles.models.reminders import Reminder
from puzzles.players.models import Player
from puzzles.reminders import hours, keys, pushing
from puzzles.reminders.pushing import Outcome, Push
from puzzles.standings.streaks import streaks_of

# A batch is sent all at once, so a job lasts as long as its slowest push.
BATCH = 20
MOST_WITHOUT_A_VISIT = 7
RETRY_AFTER = timedelta(minutes=10)


def send_due(now: datetime) -> bool:
    """For one batch, and say whether there may be more."""
    due = Reminder.objects.filter(due_at__lte=now).select_related("player")
    batch = list(due.order_by("due_at", "pk")[:BATCH])
    if pushes := [push for reminder in batch if (push := _claim(reminder, now))]:
        with ThreadPoolExecutor(BATCH) as threads:
            outcomes = threads.map(partial(pushing.send, key=keys.signing_key()), pushes)
        for push, outcome in zip(pushes, outcomes, strict=True):
            _record(push.reminder, outcome, now)
    return len(batch) == BATCH


def _claim(reminder: Reminder, now: datetime) -> Push | None:
    """Move the reminder on to its next day, and return the push that today calls for.

    This comes before sending, so a worker that dies loses a reminder and never repeats one.
    """
    player, zone = reminder.player, ZoneInfo(reminder.time_zone)
    # No row matches if another worker has taken it, or the player has changed it.
    row = _as_asked(reminder).filter(due_at=reminder.due_at)
    if reminder.sent_at and player.last_played_at > reminder.sent_at:
        reminder.sent_since_visit = 0
    is_signed_in = player.is_active and reminder.sign_in == player.get_session_auth_hash()
    if not is_signed_in or reminder.sent_since_visit >= MOST_WITHOUT_A_VISIT:
        row.delete()
        return None
    due_next = hours.following(reminder.hour, zone, now)
    lasts = hours.too_late_at(hours.latest(reminder.hour, zone, now), zone) - now
    if (
        lasts <= timedelta()
        or (player.is_guest and site.recent().is_private)
        or _was_sent_today(reminder, zone, now)
        or not _has_to_play(player, now)
    ):
        row.update(due_at=due_next)
        return None
    sent = reminder.sent_since_visit + 1
    if not row.update(due_at=due_next, sent_at=now, sent_since_visit=sent):
        return None
    with translation.override(player.language_in_use):
        return Push(reminder, site.name(), _words(player, sent, now), lasts)


def _record(reminder: Reminder, outcome: Outcome, now: datetime) -> None:
    if outcome == Outcome.GONE:
        _as_asked(reminder).delete()
    elif outcome == Outcome.TRY_AGAIN:
        _as_asked(reminder).update(
            due_at=now + RETRY_AFTER,
            sent_at=reminder.sent_at,
            sent_since_visit=reminder.sent_since_visit,
        )


def _as_asked(reminder: Reminder) -> QuerySet[Reminder]:
    return Reminder.objects.filter(pk=reminder.pk, asked_at=reminder.asked_at)


def _was_sent_today(reminder: Reminder, zone: ZoneInfo, now: datetime) -> bool:
    """True for someone who has had today's, and then chosen a later hour."""
    return reminder.sent_at is not None and reminder.sent_at >= hours.latest(0, zone, now)


def _has_to_play(player: Player, now: datetime) -> bool:
    """A daily that was left halfway earns nothing, so only finishing it counts as playing."""
    today = days.date_at(now)
    attempt = player.attempts.firsts().filter(daily__date=today).first()
    if attempt and attempt.has_ended:
        return False
    return not Daily.objects.filter(date=today, voided_at__isnull=False).exists()


def _words(player: Player, sent: int, now: datetime) -> str:
    if sent == MOST_WITHOUT_A_VISIT:
        return gettext("Today’s puzzle is ready. This is your last reminder, unless you come back.")
    if length := streaks_of(player, now).current:
        return ngettext(
            "Today’s puzzle is ready. Your streak is %(count)d day.",
            "Today’s puzzle is ready. Your streak is %(count)d days.",
            length,
        ) % {"count": length}
    return gettext("Today’s puzzle is ready.")
