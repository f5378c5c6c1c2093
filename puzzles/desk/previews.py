"""Which boards a curator has been shown, and so cannot be ranked on."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from puzzles.core import days, locks
from puzzles.models import Attempt, Daily, Preview
from puzzles.players.models import Player


@transaction.atomic
def record(curator: Player, keys: Iterable[str], now: datetime) -> None:
    """Call before showing boards, and after warning. A rank already earned is never lost."""
    locks.lock_player(curator)
    costly = set(keys) - _settled_keys(curator, now)
    Preview.objects.bulk_create(
        (Preview(player=curator, key=key) for key in costly), batch_size=500, ignore_conflicts=True
    )
    curator.attempts.firsts().filter(
        state=Attempt.State.PLAYING,
        daily__key__in=curator.previews.values("key"),
    ).update(previewed=True)


def disclose(curator: Player, keys: Collection[str], now: datetime, *, willing: bool) -> set[str]:
    """Which of these boards a page may show: all that cost no rank, and more if `willing`.

    An open daily is not given up in passing. That takes a `record` of its own.
    """
    seen = curator.previews.filter(key__in=keys).values_list("key", flat=True)
    shown = {*seen, *_settled_keys(curator, now).intersection(keys)}
    if willing and (fresh := set(keys) - shown - _open_keys(now)):
        record(curator, fresh, now)
        shown |= fresh
    return shown


def _settled_keys(curator: Player, now: datetime) -> set[str]:
    """Dailies that have closed, or that this curator has finished."""
    ended = curator.attempts.firsts().filter(ended_at__isnull=False)
    settled = Q(date__lt=days.oldest_open_date(now)) | Q(pk__in=ended.values("daily"))
    return set(Daily.objects.published().filter(settled).values_list("key", flat=True))


def _open_keys(now: datetime) -> set[str]:
    dates = (days.oldest_open_date(now), days.date_at(now))
    return set(Daily.objects.filter(date__range=dates).values_list("key", flat=True))
