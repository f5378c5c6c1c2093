"""Runs of consecutive dailies whose first attempt was solved on time."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from puzzles.core import days, rows
from puzzles.models import Attempt, Daily
from puzzles.models.standings import Streak
from puzzles.players.models import Player


@dataclass(frozen=True)
class Streaks:
    current: int = 0
    best: int = 0


def streaks_of(player: Player | None, now: datetime) -> Streaks:
    streak = rows.find(Streak, player=player.pk) if player else None
    if streak is None:
        return Streaks()
    return Streaks(streak.length if streak.length and _is_alive(streak, now) else 0, streak.best)


def unfinished_in_grace(now: datetime) -> QuerySet[Attempt]:
    """Yesterday's first attempts that can still end on time, and so break no streak yet."""
    today, oldest = days.date_at(now), days.oldest_open_date(now)
    if oldest == today:
        return Attempt.objects.none()
    return Attempt.objects.firsts().filter(
        daily__date=oldest,
        state=Attempt.State.PLAYING,
        started_at__lt=days.begins_at(today),
    )


def _is_alive(streak: Streak, now: datetime) -> bool:
    today = days.date_at(now)
    if streak.last_day >= today - days.ONE_DAY:
        return True
    since = Daily.objects.counting().filter(date__gt=streak.last_day, date__lt=today)
    missed = since.order_by("date").values_list("date", flat=True).first()
    return missed is None or (
        missed == today - days.ONE_DAY
        and unfinished_in_grace(now).filter(player=streak.player_id).exists()
    )
