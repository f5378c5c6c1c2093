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


@dataclass(frozen=True)
class StreakSoFar:
    """The run that reached one daily, and the longest that had ended before it began."""

    length: int = 0
    earlier_best: int = 0


def streak_reached_by(attempt: Attempt) -> StreakSoFar:
    """As it stood on the attempt's own day. Empty unless the attempt added to a streak."""
    daily = attempt.daily
    if daily is None or daily.voided_at or not (attempt.on_time and attempt.is_solved):
        return StreakSoFar()
    solves = Attempt.objects.filter(
        player=attempt.player_id, on_time=True, state=Attempt.State.SOLVED
    )
    solved = set(solves.values_list("daily__date", flat=True))
    calendar = Daily.objects.counting().filter(date__range=(min(solved), daily.date))
    length = earlier_best = 0
    for day in calendar.order_by("date").values_list("date", flat=True):
        if day in solved:
            length += 1
        else:
            length, earlier_best = 0, max(earlier_best, length)
    return StreakSoFar(length, earlier_best)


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
