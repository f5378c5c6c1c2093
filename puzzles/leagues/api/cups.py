from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.leagues import cups
from puzzles.leagues.api.leagues import LeagueApiView
from puzzles.leagues.api.serializers import LeagueSerializer
from puzzles.models.league import MAX_NAME_LENGTH
from puzzles.web.api.fields import Flag, Text


class CupDatesSerializer(serializers.Serializer[Any]):
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()


class CupDaysSerializer(CupDatesSerializer):
    weekdays_only = Flag(required=False)


class NextCupSerializer(CupDatesSerializer):
    name = Text(max_length=MAX_NAME_LENGTH, required=False, help_text="The same by default.")


class DeciderSerializer(serializers.Serializer[Any]):
    race = Text(allow_null=True, help_text="The code of one of its races. Null shares ties.")


class DatesView(LeagueApiView):
    @extend_schema(
        summary="Move a cup that has not begun",
        request=CupDaysSerializer,
        responses=LeagueSerializer,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        self.owned(league_id)
        cups.reschedule(self.player, league_id, self.now, **self.read_body(CupDaysSerializer))
        return self.describe(league_id)


class DeciderView(LeagueApiView):
    @extend_schema(
        summary="Name the race that breaks a cup's ties",
        request=DeciderSerializer,
        responses=LeagueSerializer,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        self.owned(league_id)
        cups.name_decider(self.player, league_id, self.read_body(DeciderSerializer)["race"])
        return self.describe(league_id)


class AgainView(LeagueApiView):
    @extend_schema(
        summary="Run a cup again", request=NextCupSerializer, responses={201: LeagueSerializer}
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """A new cup with the same members, owners, teams and chat."""
        league, body = self.owned(league_id), self.read_body(NextCupSerializer)
        body.setdefault("name", league.name)
        owner = cups.run_again(self.account, league_id, self.now, **body)
        return self.describe(owner.league_id, 201)
