"""The strip of seven days on a daily's result."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext, ngettext

from puzzles.models import Attempt, Daily
from puzzles.players.models import Player


@dataclass(frozen=True)
class WeekDay:
    date: date
    daily: Daily | None
    # A class for the stylesheet, what the day's disc shows, and the same in words.
    look: str
    mark: str
    spoken: str


def week_of(player: Player, day: date, today: date, rested: Collection[date]) -> list[WeekDay]:
    """From Monday. Only what was solved on its day is filled in, as only that makes a streak."""
    dates = [day + timedelta(days=offset - day.weekday()) for offset in range(7)]
    counting = Daily.objects.counting().filter(date__range=(dates[0], min(dates[-1], today)))
    dailies = {daily.date: daily for daily in counting}
    firsts = player.attempts.firsts().filter(daily__in=dailies.values()).select_related("puzzle")
    results = {attempt.daily_id: attempt for attempt in firsts}

    def describe(one: date) -> WeekDay:
        if one in rested:
            return WeekDay(one, dailies.get(one), "rested", "☾", gettext("Rest day."))
        if daily := dailies.get(one):
            return WeekDay(one, daily, *_shown(results.get(daily.pk)))
        return WeekDay(one, None, "open", "", "Still to come." if one > today else "No puzzle.")

    return [describe(one) for one in dates]


def _shown(attempt: Attempt | None) -> tuple[str, str, str]:
    if attempt is None:
        return "open", "", "Not played."
    if not attempt.has_ended:
        return "open", "…", "Unfinished."
    if not attempt.is_solved:
        return "tried", "–", "Gave up."
    if not attempt.on_time:
        return "tried", "✓", "Solved after its day."
    if attempt.assisted:
        return "solved", "✓", "Solved with help."
    if attempt.struck_at:
        return "solved", "✓", "Solved."
    if over := attempt.over_par:
        spoken = ngettext("%d move over par.", "%d moves over par.", over) % over
        return "solved", f"+{over}" if over < 100 else "✓", spoken
    return "par", "★", "Par."
