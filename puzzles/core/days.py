"""The site's calendar. One day for everyone, changing at midnight in the site's time zone.

When the zone changes, earlier days keep their bounds and the date never turns back: the day in
progress lasts until the next one begins in the new zone.
"""

import calendar
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format

ONE_DAY = timedelta(days=1)
GRACE = timedelta(hours=1)


class _Era(NamedTuple):
    """A stretch of time in one zone that the site has since left."""

    zone: tzinfo
    until: datetime
    last_date: date


_eras: list[_Era] = []


def set_earlier_zones(zones: list[tuple[tzinfo, datetime]]) -> None:
    """Each with the moment when the site left it, oldest first."""
    eras, last_date = [], date.min
    for zone, until in zones:
        last_date = max(last_date, until.astimezone(zone).date())
        eras.append(_Era(zone, until, last_date))
    _eras[:] = eras


def date_at(now: datetime) -> date:
    earliest = date.min
    for era in _eras:
        if now < era.until:
            return max(earliest, now.astimezone(era.zone).date())
        earliest = era.last_date
    return max(earliest, now.astimezone(timezone.get_default_timezone()).date())


def begins_at(day: date) -> datetime:
    zone = next((era.zone for era in _eras if day <= era.last_date), None)
    # In UTC, so that sums and differences are real time even when the clocks change.
    midnight = datetime.combine(day, time.min, zone or timezone.get_default_timezone())
    # A move east can skip a midnight, and the day then begins with the move.
    return max([midnight.astimezone(UTC), *(era.until for era in _eras if day > era.last_date)])


def during(field: str, first: date, last: date) -> Q:
    """A filter for the rows whose moment in `field` falls on these days, both included."""
    return Q(**{f"{field}__gte": begins_at(first), f"{field}__lt": begins_at(last + ONE_DAY)})


def next_puzzle_at(now: datetime) -> datetime:
    return begins_at(date_at(now) + ONE_DAY)


def closes_at(day: date) -> datetime:
    return begins_at(day + ONE_DAY) + GRACE


def has_closed(day: date, now: datetime) -> bool:
    return now >= closes_at(day)


def oldest_open_date(now: datetime) -> date:
    """Today, or yesterday during its last hour of grace."""
    return date_at(now.astimezone(UTC) - GRACE)


def is_weekend(day: date) -> bool:
    return day.weekday() >= calendar.SATURDAY


def long_date(day: date) -> str:
    return date_format(day, "WEEKDAY_DATE_FORMAT")
