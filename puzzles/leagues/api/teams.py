from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.leagues import teams
from puzzles.leagues.api.leagues import LeagueApiView
from puzzles.leagues.api.serializers import LeagueSerializer
from puzzles.web.api.fields import Text, WholeNumber


class TeamNameSerializer(serializers.Serializer[Any]):
    name = Text(max_length=teams.MAX_NAME_LENGTH)


class TeamChoiceSerializer(serializers.Serializer[Any]):
    team_id = WholeNumber(allow_null=True, help_text="Null for no team.")


class TeamsView(LeagueApiView):
    @extend_schema(summary="Add a team", request=TeamNameSerializer, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID) -> Response:
        self.owned(league_id)
        teams.add(self.player, league_id, self.read_body(TeamNameSerializer)["name"], self.now)
        return self.describe(league_id)


class TeamView(LeagueApiView):
    @extend_schema(
        summary="Rename a team",
        request=TeamNameSerializer,
        responses=LeagueSerializer,
        operation_id="leagues_teams_rename",
    )
    def post(self, request: Request, league_id: UUID, team_id: int) -> Response:
        self.owned(league_id)
        name = self.read_body(TeamNameSerializer)["name"]
        teams.rename(self.player, league_id, team_id, name, self.now)
        return self.describe(league_id)

    @extend_schema(summary="Remove a team", responses={204: None})
    def delete(self, request: Request, league_id: UUID, team_id: int) -> Response:
        """Finished seasons keep it."""
        teams.remove(self.player, league_id, team_id, self.now)
        return Response(status=204)


class MemberTeamView(LeagueApiView):
    @extend_schema(
        summary="Put a member in a team", request=TeamChoiceSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """An owner places anyone. A member places themselves, if `members_pick_teams`."""
        self.league(league_id)
        team_id = self.read_body(TeamChoiceSerializer)["team_id"]
        teams.assign(self.player, league_id, {player_id: team_id}, self.now)
        return self.describe(league_id)
