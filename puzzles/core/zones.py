"""Remembering the time zones that the site has run in, so that a change turns no day back."""

from datetime import datetime
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from puzzles.core import days
from puzzles.models.upkeep import TimeZoneUse


def adopt(now: datetime) -> None:
    """Make the configured zone the site's. Two processes may each add a row, to no harm."""
    latest = TimeZoneUse.objects.order_by("pk").last()
    if latest is None or latest.zone != settings.TIME_ZONE:
        TimeZoneUse.objects.create(zone=settings.TIME_ZONE, since=now)
    load()


@cache
def adopt_once() -> None:
    """For a web process or a worker, before its first work. A failure is tried again."""
    adopt(timezone.now())


def load() -> None:
    """A command records nothing, since its terminal may lack the site's settings."""
    uses = TimeZoneUse.objects.order_by("pk")
    days.set_earlier_zones([(ZoneInfo(use.zone), later.since) for use, later in pairwise(uses)])
