"""Changing a race. To avoid deadlocks, lock players, then leagues, then races, then runs."""

import hashlib

from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy

from puzzles.core.errors import Missing
from puzzles.models.races import Race

NO_SUCH_RACE = gettext_lazy("There is no race with that code. Check it, and try again.")


def hold(race: Race) -> None:
    """Lock the race until the transaction ends, and reload it."""
    try:
        race.refresh_from_db(from_queryset=Race.objects.select_for_update(no_key=True))
    except Race.DoesNotExist:
        raise Missing(str(NO_SUCH_RACE)) from None


def hold_all(races: QuerySet[Race]) -> list[Race]:
    """Lock several races, always in the order of their ids so that two callers cannot deadlock."""
    return list(races.select_for_update(no_key=True).order_by("pk"))


def touch(race: Race, *fields: str) -> None:
    """Save these fields of a locked race, and raise its version so that open pages update."""
    changed = {field: getattr(race, field) for field in fields}
    Race.objects.filter(pk=race.pk).update(version=F("version") + 1, **changed)
    race.version += 1


def digest(key: str) -> str:
    """A hash of a request's key. It is stored so that a resent request can be recognised."""
    return hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()[:32] if key else ""
