"""Forgetting guests who have stopped playing."""

from datetime import datetime, timedelta

from django.db import transaction

from puzzles.core import locks
from puzzles.players.models import Player

IDLE_LIMIT = timedelta(days=90)
BATCH = 200


@transaction.atomic
def remove_some(now: datetime) -> int:
    """Delete one batch, small enough not to hold up players, and say how many it had."""
    # A guest with admin history stands in for a deleted account, and stays.
    idle = Player.objects.filter(is_guest=True, last_played_at__lt=now - IDLE_LIMIT, logentry=None)
    batch = list(idle.values_list("pk", flat=True)[:BATCH])
    locks.lock_players(batch)
    # Asked again under the lock, in case one of them has just come back.
    idle.filter(pk__in=batch).delete()
    return len(batch)
