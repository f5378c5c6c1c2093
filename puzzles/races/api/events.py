"""A race as everyone sees it, sent again whenever it changes."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Count
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.races.api.access import race_for
from puzzles.races.description import describe_race
from puzzles.web.api.base import ApiView
from puzzles.web.broadcasts import Broadcast, Reading
from puzzles.web.streams import EventStream


def _reading(race: Race, leavers: int, now: datetime) -> Reading:
    # A race also starts and ends by the clock, with no write to raise its version.
    progress = race.version, list(Run.State).index(race.state_at(now)), race.is_final(now)
    return Reading(progress, lambda: describe_race(race, now), (race.league_id, leavers))


def _look(race_ids: Collection[int]) -> dict[int, Reading]:
    now = timezone.now()
    races = Race.objects.filter(pk__in=list(race_ids))
    counted = races.annotate(leavers=Count("league__memberships__left_at"))
    return {race.pk: _reading(race, race.leavers, now) for race in counted}


_races = Broadcast(_look)


class RaceEventsQuery(serializers.Serializer[Any]):
    gzip = serializers.BooleanField(
        default=False, help_text="Compress the stream, if `Accept-Encoding` allows it too."
    )


class EventsView(ApiView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A refusal is JSON, even to a client that accepts only events."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        summary="Follow a race",
        parameters=[RaceEventsQuery],
        responses={(200, "text/event-stream"): str},
    )
    def get(self, request: Request, code: str) -> EventStream:
        """Server-sent events. Each `data:` is the race as everyone sees it, so with no `run`."""
        race = race_for(request, code)
        accepts_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        gzip = self.read_query(RaceEventsQuery)["gzip"] and accepts_gzip
        leavers = race.league.memberships.exclude(left_at=None).count() if race.league else 0
        return _races.stream(race.pk, _reading(race, leavers, self.now), gzip=gzip)
