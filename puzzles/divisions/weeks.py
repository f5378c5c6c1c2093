"""The divisions' calendar."""

from datetime import date, datetime

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models.divisions import DivisionWeek

Stage = DivisionWeek.Stage


def containing(day: date) -> Period:
    return Period.containing(Span.WEEK, day)


def running_at(now: datetime) -> Period:
    """The week in play. It lasts until Sunday's puzzle closes, an hour into Monday."""
    return containing(days.oldest_open_date(now))


def ends_at(week: Period) -> datetime:
    return days.closes_at(week.last)


def is_open(week: Period) -> bool:
    return DivisionWeek.objects.filter(monday=week.first, stage=Stage.OPEN).exists()


def lock(week: Period, stage: str) -> bool:
    """Hold the week until the transaction ends, if it is at this stage. Lock players first."""
    at_stage = DivisionWeek.objects.filter(monday=week.first, stage=stage)
    return bool(at_stage.select_for_update().values_list("pk"))
