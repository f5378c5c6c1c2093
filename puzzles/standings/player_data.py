"""Totals and streaks are derived from the attempts, so they are recounted and not downloaded."""

from datetime import datetime

from puzzles.core.player_hooks import PlayerData
from puzzles.models import Attempt
from puzzles.models.standings import PeriodTotal, Streak
from puzzles.players.models import Player
from puzzles.standings import ranking


def _count(attempt: Attempt, now: datetime) -> None:
    if attempt.on_time:
        ranking.refresh(Attempt.objects.filter(pk=attempt.pk))
        attempt.refresh_from_db(fields=["ranked", "points"])


def _recount(guest: Player, account: Player, now: datetime) -> None:
    ranking.refresh(account.attempts.all())


def _withdraw(player: Player, now: datetime) -> None:
    ranking.withdraw(player.attempts.all())


PLAYER_DATA = PlayerData(
    (PeriodTotal, Streak), attempt_ended=_count, merge_guest=_recount, before_deletion=_withdraw
)
