"""Changing a race. A transaction locks players, leagues and races in turn, and runs last."""

import hashlib

from django.db.models import F, QuerySet

from puzzles.core.errors import Missing
from puzzles.models.races import Race

NO_SUCH_RACE = "There is no race with that code. Check it, and try again."


def hold(race: Race) -> None:
    """Read the race again, and keep others from changing it until the transaction ends."""
    try:
        race.refresh_from_db(from_queryset=Race.objects.select_for_update(no_key=True))
    except Race.DoesNotExist:
        raise Missing(NO_SUCH_RACE) from None


def hold_all(races: QuerySet[Race]) -> list[Race]:
    """Those that still exist. All who hold several take them in this order."""
    return list(races.select_for_update(no_key=True).order_by("pk"))


def touch(race: Race, *fields: str) -> None:
    """Save these fields of a held race, and let onlookers know that something has changed."""
    changed = {field: getattr(race, field) for field in fields}
    Race.objects.filter(pk=race.pk).update(version=F("version") + 1, **changed)
    race.version += 1


def digest(key: str) -> str:
    """What is stored of the key by which a repeated request is known."""
    return hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()[:32] if key else ""
