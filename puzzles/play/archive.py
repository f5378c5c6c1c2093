"""A month of dailies, with one player's results."""

import calendar
from dataclasses import dataclass
from datetime import date, datetime

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models import Attempt, Daily
from puzzles.players.models import Player
from puzzles.standings import streaks


@dataclass(frozen=True)
class ArchiveDay:
    date: date
    daily: Daily | None
    attempt: Attempt | None
    # An open day can still be played for a rank, so its board is not shown.
    has_closed: bool = False
    is_rest_day: bool = False


def month_of_results(
    player: Player | None, month: date, now: datetime, *, public: bool = False
) -> list[list[ArchiveDay | None]]:
    """Weeks from Monday, padded with None. The public sees solves only, and none struck."""
    period = Period.containing(Span.MONTH, month)
    dates = (period.first, min(period.last, days.date_at(now)))
    published = Daily.objects.published().filter(date__range=dates).select_related("puzzle")
    dailies = {daily.date: daily for daily in published}
    results: dict[int | None, Attempt] = {}
    if player is not None:
        firsts = player.attempts.firsts().filter(daily__in=dailies.values())
        shown = firsts.filter(state=Attempt.State.SOLVED, struck_at=None) if public else firsts
        results = {attempt.daily_id: attempt for attempt in shown.select_related("puzzle")}
    rested = streaks.history_of(player, now).rested

    def describe(day: date) -> ArchiveDay:
        daily = dailies.get(day)
        attempt = results.get(daily.pk) if daily else None
        return ArchiveDay(day, daily, attempt, days.has_closed(day, now), day in rested)

    return [
        [describe(month.replace(day=number)) if number else None for number in week]
        for week in calendar.monthcalendar(month.year, month.month)
    ]


def months(now: datetime) -> list[date]:
    """The first date of every month that has a daily, this one included."""
    today = days.date_at(now)
    published = Daily.objects.published().filter(date__lte=today)
    return sorted({*published.dates("date", "month"), today.replace(day=1)})
