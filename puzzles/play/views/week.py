"""The strip of seven days on a daily's result."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.utils.translation import gettext, ngettext

from puzzles.core.prepared import prepared
from puzzles.core.wording import left_to_right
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


class _Result(NamedTuple):
    state: str
    on_time: bool
    assisted: bool
    struck_at: datetime | None
    over_par: int


@prepared
def _dailies(first: date, last: date) -> QuerySet[Daily]:
    return Daily.objects.counting().filter(date__range=(first, last))


@prepared
def _results(player_id: int, first: date, last: date) -> QuerySet[Attempt, tuple[Any, ...]]:
    """Each daily's id, then a `_Result`."""
    dailies = Daily.objects.filter(date__range=(first, last))
    firsts = Attempt.objects.firsts().filter(player=player_id, daily__in=dailies)
    return firsts.annotate(over=F("score") - F("puzzle__par")).values_list(
        "daily", "state", "on_time", "assisted", "struck_at", "over"
    )


def week_of(player: Player, day: date, today: date, rested: Collection[date]) -> list[WeekDay]:
    """From Monday. Only what was solved on its day is filled in, as only that makes a streak."""
    dates = [day + timedelta(days=offset - day.weekday()) for offset in range(7)]
    dailies = {daily.date: daily for daily in _dailies(dates[0], min(dates[-1], today))}
    results = {pk: _Result(*rest) for pk, *rest in _results(player.pk, dates[0], dates[-1])}

    def describe(one: date) -> WeekDay:
        if one in rested:
            return WeekDay(one, dailies.get(one), "rested", "☾", gettext("Rest day."))
        if daily := dailies.get(one):
            return WeekDay(one, daily, *_shown(results.get(daily.pk)))
        return WeekDay(
            one,
            None,
            "open",
            "",
            # Translators: Said of a day later this week.
            gettext("Still to come.") if one > today else gettext("No puzzle."),
        )

    return [describe(one) for one in dates]


def _shown(attempt: _Result | None) -> tuple[str, str, str]:
    if attempt is None:
        return "open", "", gettext("Not played.")
    if attempt.state == Attempt.State.PLAYING:
        return "open", "…", gettext("Unfinished.")
    if attempt.state != Attempt.State.SOLVED:
        return "tried", "–", gettext("Gave up.")
    if not attempt.on_time:
        return "tried", "✓", gettext("Solved after its day.")
    if attempt.assisted:
        return "solved", "✓", gettext("Solved with help.")
    if attempt.struck_at:
        return "solved", "✓", gettext("Solved.")
    if over := attempt.over_par:
        spoken = ngettext("%(count)s move over par.", "%(count)s moves over par.", over) % {
            "count": over
        }
        return "solved", left_to_right(f"+{over}") if over < 100 else "✓", spoken
    # Translators: Said of a day: its puzzle was solved at par.
    return "par", "★", gettext("Par.")
