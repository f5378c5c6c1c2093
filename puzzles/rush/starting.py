"""Starting a Rush. A player has one in play at a time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from puzzles.core import locks
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.runs import progress
from puzzles.rush import ladder
from puzzles.rush.run_rules import LENGTH, RULES

DOUBLE_TAP = timedelta(seconds=2)


def rushes_of(player: Player | None) -> QuerySet[Run]:
    """Newest first."""
    return Run.objects.filter(player=player, kind=RULES.kind).order_by("-starts_at")


def in_play(player: Player | None, now: datetime) -> Run | None:
    return rushes_of(player).filter(ended_at=None, ends_at__gt=now).first()


def start(player: Player, now: datetime, *, resume: bool = False) -> Run:
    """A new Rush, which ends any in play. With `resume`, or on a double tap, that one goes on."""
    puzzles = ladder.boards_after([], progress.READY, now)
    with transaction.atomic():
        locks.lock_player(player)
        if (run := in_play(player, now)) and (resume or _has_just_begun(run, now)):
            return run
        for earlier in rushes_of(player).filter(ended_at=None):
            progress.stop(earlier, now)
        return progress.begin(player, RULES.kind, puzzles, now, now + LENGTH)


def _has_just_begun(run: Run, now: datetime) -> bool:
    return run.current == 1 and run.starts_at is not None and now - run.starts_at < DOUBLE_TAP
