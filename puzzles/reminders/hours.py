"""When an hour of the day comes round in a player's time zone."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext

from puzzles.core import days
from puzzles.core.errors import Invalid

LATEST_AFTER = timedelta(hours=3)

_known_zones = cache(available_timezones)


def checked_zone(name: str) -> ZoneInfo:
    if name not in _known_zones():
        raise Invalid("bad_time_zone", gettext("That is not a time zone, such as Europe/Paris."))
    return ZoneInfo(name)


def latest(hour: int, zone: ZoneInfo, now: datetime) -> datetime:
    today = now.astimezone(zone).date()
    todays = _on(today, hour, zone)
    return todays if todays <= now else _on(today - days.ONE_DAY, hour, zone)


def following(hour: int, zone: ZoneInfo, now: datetime) -> datetime:
    today = now.astimezone(zone).date()
    todays = _on(today, hour, zone)
    return todays if todays > now else _on(today + days.ONE_DAY, hour, zone)


def too_late_at(due_at: datetime, zone: ZoneInfo) -> datetime:
    """A late reminder must not come at night, or speak of a daily that has been replaced."""
    return min(due_at + LATEST_AFTER, following(0, zone, due_at), days.next_puzzle_at(due_at))


def _on(day: date, hour: int, zone: ZoneInfo) -> datetime:
    """Of an hour that the clocks repeat, the first. One that they skip becomes the next."""
    return datetime.combine(day, time(hour), zone).astimezone(UTC)
