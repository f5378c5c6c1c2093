"""The daily totals, gathered by week and by weekday. Nothing here reads an attempt."""

import calendar
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models import Daily
from puzzles.models.insights import DayTotal

DAYS_READ, DAYS_SHOWN, WEEKS_SHOWN = 365, 28, 8


@dataclass(frozen=True)
class Share:
    part: int = 0
    whole: int = 0

    @classmethod
    def pooled(cls, shares: Iterable["Share"]) -> "Share":
        listed = list(shares)
        return cls(sum(one.part for one in listed), sum(one.whole for one in listed))

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole) if self.whole else 0

    def __str__(self) -> str:
        return f"{self.percent}%" if self.whole else "–"


@dataclass(frozen=True)
class Week:
    monday: date
    newcomers: int
    sign_ups: int
    # Each is out of the newcomers whose chance to come back has passed.
    next_day: Share
    next_week: Share


@dataclass(frozen=True)
class Weekday:
    name: str
    give_ups: Share
    at_par: Share


class Trends:
    def __init__(self, today: date) -> None:
        self.today = today
        rows = DayTotal.objects.filter(date__gt=today - timedelta(days=DAYS_READ))
        self.totals = {total.date: total for total in rows}

    def on(self, day: date) -> DayTotal:
        return self.totals.get(day) or DayTotal(date=day)

    def recent_days(self) -> list[DayTotal]:
        return [self.on(self.today - timedelta(days=ago)) for ago in reversed(range(DAYS_SHOWN))]

    def weeks(self) -> list[Week]:
        monday = Period.containing(Span.WEEK, self.today).first
        return [self._week(monday - timedelta(weeks=ago)) for ago in reversed(range(WEEKS_SHOWN))]

    def weekdays(self) -> list[Weekday]:
        since = self.today - timedelta(weeks=WEEKS_SHOWN)
        dailies = Daily.objects.counting().filter(date__gt=since)
        totals = [self.on(day) for day in dailies.values_list("date", flat=True)]
        weekdays = []
        for number, name in enumerate(calendar.day_name):
            own = [total for total in totals if total.date.weekday() == number]
            give_ups = Share.pooled(Share(total.give_ups, total.tries) for total in own)
            at_par = Share.pooled(Share(total.at_par, total.tries) for total in own)
            weekdays.append(Weekday(name, give_ups, at_par))
        return weekdays

    def _week(self, monday: date) -> Week:
        fortnight = [self.on(monday + timedelta(days=offset)) for offset in range(14)]
        week, following = fortnight[:7], fortnight[7:]
        newcomers = sum(total.newcomers for total in week)
        next_day = Share.pooled(
            Share(morrow.back_next_day, total.newcomers)
            for total in week
            if total.is_final and (morrow := self.on(total.date + days.ONE_DAY)).is_final
        )
        next_week = Share()
        if all(total.is_final for total in following) and not any(map(_is_owed, week)):
            next_week = Share(sum(total.back_next_week for total in following), newcomers)
        return Week(monday, newcomers, sum(total.sign_ups for total in week), next_day, next_week)


def _is_owed(total: DayTotal) -> bool:
    """A day from before play began has no row, and is owed nothing."""
    return total.pk is not None and not total.is_final
