"""Clearing away races that nobody can come back to."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from puzzles.models.races import Race, Racer
from puzzles.models.runs import Run

LOBBY_KEPT = timedelta(days=30)


def prune(now: datetime) -> None:
    """Delete lobbies that were never started, and ended races whose people have all gone."""
    never_started = Q(starts_at=None, created_at__lt=now - LOBBY_KEPT)
    remembered = Racer.objects.exclude(player=None).values("race")
    forgotten = Q(host=None, league=None, ends_at__lt=now) & ~Q(pk__in=remembered)
    stale = Race.objects.filter(never_started | forgotten)
    for race_id in list(stale.values_list("pk", flat=True)):
        delete(stale.filter(pk=race_id))


@transaction.atomic
def delete(races: QuerySet[Race]) -> None:
    """Delete their runs too, since a run is only shown on its race's page."""
    race_ids = list(races.select_for_update().values_list("pk", flat=True))
    Run.objects.filter(racer__race__in=race_ids).delete()
    Race.objects.filter(pk__in=race_ids).delete()
