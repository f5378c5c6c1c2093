"""Taking a day out of every table and streak, and putting it back.

Players are recounted a batch to a transaction, so that play goes on around a large day. The first
batch goes with the change itself. `Daily.recount_after` records the rest, for `recount_some`.
"""

from datetime import date, datetime

from django.db import transaction

from puzzles.core import locks
from puzzles.core.errors import Conflict, Invalid
from puzzles.models import Attempt, Daily
from puzzles.standings import ranking
from puzzles.standings.streak_count import MOST_REST_DAYS

PLAYERS_AT_ONCE = 1000


@transaction.atomic
def void(daily: Daily, notice: str, now: datetime) -> None:
    if daily.number is None:
        raise Conflict("not_published", "Only a published day can be voided.")
    if not notice.strip():
        raise Invalid("no_notice", "Say why the day is voided. Players will see it.")
    _set_void(daily, now, notice.strip())


@transaction.atomic
def restore(daily: Daily) -> None:
    _set_void(daily, None, "")


def recount_some() -> bool:
    """Recount one batch, and say whether any was owed."""
    daily = Daily.objects.being_recounted().order_by("date").first()
    if daily:
        _recount_batch(daily)
    return daily is not None


def voided_between(first: date, last: date) -> list[Daily]:
    """The days that a table leaves out, for it to say why."""
    voided = Daily.objects.filter(date__range=(first, last), voided_at__isnull=False)
    return list(voided.order_by("date"))


def _set_void(daily: Daily, voided_at: datetime | None, notice: str) -> None:
    locks.lock_everyone()
    daily.voided_at, daily.void_notice, daily.recount_after = voided_at, notice, 0
    daily.save(update_fields=["voided_at", "void_notice", "recount_after"])
    _recount_batch(daily)


def _recount_batch(daily: Daily) -> None:
    # Someone who missed this day may have two runs to join, or one to split. Rest days can
    # bridge the dailies between this one and their next result.
    later = Daily.objects.counting().filter(date__gt=daily.date).order_by("date")
    following = later[: MOST_REST_DAYS + 1]
    results = Attempt.objects.filter(daily__in=[daily, *following], on_time=True)
    waiting = results.filter(player__gt=daily.recount_after).order_by("player_id")
    found = list(waiting.values_list("player", flat=True).distinct()[: PLAYERS_AT_ONCE + 1])
    batch = found[:PLAYERS_AT_ONCE]
    reached = batch[-1] if len(found) > len(batch) else None
    with transaction.atomic():
        locks.lock_players(batch)
        # No row matches if another worker took this batch, or the day has changed again.
        unchanged = Daily.objects.filter(
            pk=daily.pk, voided_at=daily.voided_at, recount_after=daily.recount_after
        )
        if unchanged.update(recount_after=reached):
            daily.recount_after = reached
            # A player who finished a daily while this day was void got a total without it.
            # So recount this day for everyone, even where their result has not changed.
            ranking.refresh(results.filter(player__in=batch), also_on=[daily.date])
