"""The site's calendar. One day for everyone, changing at midnight in the site's time zone."""

import calendar
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.dateformat import format as format_date

ONE_DAY = timedelta(days=1)
GRACE = timedelta(hours=1)


def date_at(now: datetime) -> date:
    return now.astimezone(timezone.get_default_timezone()).date()


def begins_at(day: date) -> datetime:
    # In UTC, so that sums and differences are real time even when the clocks change.
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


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
    return format_date(day, "l j F Y")
