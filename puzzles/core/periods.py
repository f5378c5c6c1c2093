"""The spans of days that points are added over."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from puzzles.core.days import ONE_DAY

BEST_DAYS_OF_A_WEEK = 5


class Span(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True, order=True)
class Period:
    span: Span
    first: date
    last: date

    @classmethod
    def containing(cls, span: Span, day: date) -> "Period":
        if span == Span.WEEK:
            monday = day - timedelta(days=day.weekday())
            return cls(span, monday, monday + timedelta(days=6))
        if span == Span.MONTH:
            first = day.replace(day=1)
            return cls(span, first, (first + timedelta(days=31)).replace(day=1) - ONE_DAY)
        return cls(span, date.min, date.max)

    @property
    def key(self) -> str:
        """The name that the period's totals are stored under."""
        return f"{self.span} {self.first}"

    @property
    def previous(self) -> "Period":
        return Period.containing(self.span, self.first - ONE_DAY)

    @property
    def following(self) -> "Period":
        return Period.containing(self.span, self.last + ONE_DAY)

    def total(self, points_by_day: Iterable[int]) -> int:
        best_first = sorted(points_by_day, reverse=True)
        return sum(best_first[:BEST_DAYS_OF_A_WEEK] if self.span == Span.WEEK else best_first)
