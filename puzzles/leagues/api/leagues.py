"""Making, joining and running leagues. Anyone outside a league gets 404 from its routes."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core import anonymity
from puzzles.leagues import memberships, seasons, weekdays
from puzzles.leagues.chat import webhooks
from puzzles.models.league import MAX_NAME_LENGTH, League
from puzzles.web.api.anonymity import AnonymityOfferSerializer
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


class NamedPlayerSerializer(serializers.Serializer[Any]):
    player_id = serializers.IntegerField(source="player.pk")
    player = serializers.CharField(help_text="The name.")


class MemberSerializer(NamedPlayerSerializer):
    is_owner = serializers.BooleanField()
    joined_at = serializers.DateTimeField()


class LeagueHeadingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="membership.league.pk")
    name = serializers.CharField(source="membership.league.name")
    season = serializers.ChoiceField(League.Season.values, source="membership.league.season")
    is_owner = serializers.BooleanField(source="membership.is_owner")


class LeagueSummarySerializer(LeagueHeadingSerializer):
    member_count = serializers.IntegerField(source="members")
    rank = serializers.IntegerField(allow_null=True, help_text="Yours, in the current season.")
    points = serializers.IntegerField()


class LeagueTermsSerializer(serializers.Serializer[Any]):
    """What someone should know before joining."""

    weekdays_only = serializers.BooleanField(source="weekdays_only.this_season")
    weekdays_only_next_season = serializers.BooleanField(source="weekdays_only.next_season")
    posts_to = serializers.CharField(allow_null=True, help_text="The host of its chat webhook.")


class LeagueSerializer(LeagueHeadingSerializer, LeagueTermsSerializer):
    created_at = serializers.DateTimeField(source="membership.league.created_at")
    invite_code = serializers.CharField(source="membership.league.invite_code")
    invite_url = serializers.CharField()
    members = MemberSerializer(many=True)


class InvitationSerializer(LeagueTermsSerializer):
    name = serializers.CharField()
    season = serializers.ChoiceField(League.Season.values)
    owner = serializers.CharField()
    member_count = serializers.IntegerField()


class LeagueNameSerializer(serializers.Serializer[Any]):
    name = Text(max_length=MAX_NAME_LENGTH)


class NewLeagueSerializer(LeagueNameSerializer, AnonymityOfferSerializer):
    season = serializers.ChoiceField(League.Season.values, default=League.Season.WEEK.value)
    weekdays_only = Flag(default=False)


class WeekdaysSerializer(serializers.Serializer[Any]):
    weekdays_only = Flag()


class NewOwnerSerializer(serializers.Serializer[Any]):
    player_id = WholeNumber(min_value=1)


@limited(CHANGE)
class LeagueApiView(ApiView):
    def league(self, league_id: UUID) -> League:
        return memberships.membership_of(self.player, league_id).league

    def terms(self, league: League) -> dict[str, Any]:
        return {
            "weekdays_only": weekdays.of(league, self.now),
            "posts_to": webhooks.host_of(league),
        }

    def describe(self, league_id: UUID, status: int = 200) -> Response:
        membership = memberships.membership_of(self.player, league_id)
        described = {
            "membership": membership,
            "invite_url": self.request.build_absolute_uri(membership.league.get_invitation_url()),
            "members": memberships.members_of(membership.league),
            **self.terms(membership.league),
        }
        return Response(LeagueSerializer(described).data, status)


class LeaguesView(LeagueApiView):
    @extend_schema(summary="List your leagues", responses=LeagueSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        summaries = seasons.summaries(self.account, self.now)
        return Response(LeagueSummarySerializer(summaries, many=True).data)

    @extend_schema(
        summary="Create a league", request=NewLeagueSerializer, responses={201: LeagueSerializer}
    )
    def post(self, request: Request) -> Response:
        account, body = self.account, self.read_body(NewLeagueSerializer)
        anonymous = body.pop("anonymous")
        owner = memberships.create(account, now=self.now, **body)
        anonymity.accept_offer(account, anonymous)
        return self.describe(owner.league_id, 201)


class InvitationView(LeagueApiView):
    @extend_schema(summary="Read an invitation", responses=InvitationSerializer)
    def get(self, request: Request, code: str) -> Response:
        league = memberships.invited_to(code)
        members = memberships.members_of(league)
        described = {
            "name": league.name,
            "season": league.season,
            "owner": members[0].player.public_name,
            "member_count": members.count(),
            **self.terms(league),
        }
        return Response(InvitationSerializer(described).data)

    @extend_schema(
        summary="Join a league", request=AnonymityOfferSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        """Joining again is harmless."""
        account, body = self.account, self.read_body(AnonymityOfferSerializer)
        membership = memberships.join(account, code, self.now)
        anonymity.accept_offer(account, body["anonymous"])
        return self.describe(membership.league_id)


class LeagueView(LeagueApiView):
    @extend_schema(summary="Read a league", responses=LeagueSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        return self.describe(league_id)

    @extend_schema(summary="Delete a league", responses={204: None})
    def delete(self, request: Request, league_id: UUID) -> Response:
        memberships.delete(self.player, league_id)
        return Response(status=204)


class NameView(LeagueApiView):
    @extend_schema(
        summary="Rename a league", request=LeagueNameSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        league = self.league(league_id)
        memberships.rename(self.player, league.pk, **self.read_body(LeagueNameSerializer))
        return self.describe(league_id)


class WeekdaysView(LeagueApiView):
    @extend_schema(
        summary="Choose whether only weekdays count",
        request=WeekdaysSerializer,
        responses=LeagueSerializer,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """From the next season on."""
        memberships.require_owner(memberships.membership_of(self.player, league_id))
        weekdays.choose(self.player, league_id, self.now, **self.read_body(WeekdaysSerializer))
        return self.describe(league_id)


class LinkView(LeagueApiView):
    @extend_schema(summary="Replace the invitation link", request=None, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID) -> Response:
        memberships.replace_link(self.player, league_id)
        return self.describe(league_id)


class OwnerView(LeagueApiView):
    @extend_schema(
        summary="Hand a league over", request=NewOwnerSerializer, responses=LeagueSerializer
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        league = self.league(league_id)
        memberships.hand_over(self.player, league.pk, **self.read_body(NewOwnerSerializer))
        return self.describe(league_id)


class MemberView(LeagueApiView):
    @extend_schema(summary="Remove a member", responses={204: None})
    def delete(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """They cannot join again until the link is replaced."""
        memberships.remove(self.player, league_id, player_id, self.now)
        return Response(status=204)


class LeaveView(LeagueApiView):
    @extend_schema(summary="Leave a league", request=None, responses={204: None})
    def post(self, request: Request, league_id: UUID) -> Response:
        """An owner's league passes to its longest-standing member, or is deleted if it has none."""
        memberships.leave(self.player, league_id, self.now)
        return Response(status=204)
