"""Forgetting guests who have stopped playing."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from puzzles.accounts import erasing
from puzzles.core import locks
from puzzles.models import Attempt
from puzzles.models.course import LessonStep
from puzzles.players.models import Player

# For a guest who has finished no board and no step of a lesson.
IDLE_LIMIT = timedelta(days=90)
# For any other. Playing renews the cookie, so until then they can still come back.
KEPT_WITH_A_RESULT = timedelta(seconds=settings.SESSION_COOKIE_AGE)
BATCH = 200


@transaction.atomic
def remove_some(now: datetime) -> int:
    """Delete one batch, small enough not to hold up players, and say how many it had."""
    batch = list(_idle(now).values_list("pk", flat=True)[:BATCH])
    locks.lock_players(batch)
    # Asked again under the lock, in case one of them has just come back.
    erasing.erase(list(_idle(now).filter(pk__in=batch).values_list("pk", flat=True)))
    return len(batch)


def _idle(now: datetime) -> QuerySet[Player]:
    ended = Attempt.objects.filter(player=OuterRef("pk"), ended_at__isnull=False)
    steps = LessonStep.objects.filter(player=OuterRef("pk"))
    # A guest with admin history stands in for a deleted account, and stays.
    guests = Player.objects.filter(is_guest=True, is_active=True, logentry=None)
    return guests.filter(
        Q(last_played_at__lt=now - KEPT_WITH_A_RESULT) | (~Exists(ended) & ~Exists(steps)),
        last_played_at__lt=now - IDLE_LIMIT,
    )
