from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.leagues import races
from puzzles.leagues.api.leagues import LeagueApiView
from puzzles.models.runs import Run
from puzzles.web.api.base import PageQuery, PageSerializer


class LeagueRaceSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="race.code")
    name = serializers.CharField(source="race.plain_name")
    live = serializers.BooleanField(source="race.is_live", help_text="False for a challenge.")
    state = serializers.ChoiceField(Run.State.values)
    starts_at = serializers.DateTimeField(source="race.starts_at", allow_null=True)
    ends_at = serializers.DateTimeField(source="race.ends_at", allow_null=True)
    players = serializers.IntegerField()
    winners = serializers.ListField(
        child=serializers.CharField(), help_text="Nicknames, once the result is final."
    )


class LeagueRacesSerializer(PageSerializer):
    results = LeagueRaceSerializer(many=True)


class RacesView(LeagueApiView):
    @extend_schema(
        summary="A league's races and challenges",
        parameters=[PageQuery],
        responses=LeagueRacesSerializer,
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """Newest first. `POST races/` with `league` makes one."""
        found = races.all_of(self.league(league_id))
        page, size = self.read_query(PageQuery)["page"], races.RACES_PER_PAGE
        described = {
            **self.paging(page, size, found.count()),
            "results": races.described(found[(page - 1) * size : page * size], self.now),
        }
        return Response(LeagueRacesSerializer(described).data)
