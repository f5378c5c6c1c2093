"""Making, joining and running leagues. Anyone outside a league gets 404 from its routes."""

from typing import Any
from uuid import UUID

from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core import anonymity
from puzzles.leagues import (
    approvals,
    founding,
    memberships,
    options,
    owners,
    seasons,
    weekdays,
)
from puzzles.leagues.api.serializers import (
    InvitationSerializer,
    JoiningSerializer,
    JoinRequestSerializer,
    LeagueNameSerializer,
    LeagueOptionsSerializer,
    LeagueSerializer,
    LeagueSummarySerializer,
    NewLeagueSerializer,
    NewOwnerSerializer,
    WeekdaysSerializer,
)
from puzzles.leagues.chat import webhooks
from puzzles.models.league import JoinRequest, League
from puzzles.web.api.base import ApiView
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
class LeagueApiView(ApiView):
    def league(self, league_id: UUID) -> League:
        return memberships.membership_of(self.player, league_id).league

    def owned(self, league_id: UUID) -> League:
        return memberships.require_owner(memberships.membership_of(self.player, league_id)).league

    def with_tables(self, league_id: UUID) -> League:
        return memberships.require_tables(memberships.membership_of(self.player, league_id)).league

    def terms(self, league: League) -> dict[str, Any]:
        return {
            "league": league,
            "teams": [{"id": pk, "name": name} for pk, name in league.teams_on().items()],
            "weekdays_only": weekdays.of(league, self.now),
            "posts_to": webhooks.host_of(league),
        }

    def describe(self, league_id: UUID, status: int = 200) -> Response:
        membership = memberships.membership_of(self.player, league_id)
        requests = approvals.requests_to(membership.league, self.now)
        terms = self.terms(membership.league)
        described = {
            "membership": membership,
            "requests": requests if membership.is_owner else [],
            "invite_url": self.request.build_absolute_uri(membership.league.get_invitation_url()),
            "members": memberships.named_members(membership.league),
            **terms,
        }
        context = {"teams": {team["id"] for team in terms["teams"]}}
        return Response(LeagueSerializer(described, context=context).data, status)


class LeaguesView(LeagueApiView):
    @extend_schema(summary="List your leagues", responses=LeagueSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        summaries = seasons.summaries(self.account, self.now)
        return Response(LeagueSummarySerializer(summaries, many=True).data)

    @extend_schema(
        summary="Create a league, cup or class",
        request=NewLeagueSerializer,
        responses={201: LeagueSerializer},
    )
    def post(self, request: Request) -> Response:
        account, body = self.account, self.read_body(NewLeagueSerializer)
        anonymous = body.pop("anonymous")
        body.setdefault("language", account.language_in_use)
        owner = founding.found(account, founding.Plan(**body), self.now)
        anonymity.accept_offer(account, anonymous)
        return self.describe(owner.league_id, 201)


class InvitationView(LeagueApiView):
    @extend_schema(summary="Read an invitation", responses=InvitationSerializer)
    def get(self, request: Request, code: str) -> Response:
        league = memberships.invited_to(code)
        members = memberships.members_of(league)
        with translation.override(None):
            owner = members[0].player.public_name
        described = {
            "name": league.name,
            "season": league.season,
            "owner": owner,
            "member_count": members.count(),
            **self.terms(league),
        }
        return Response(InvitationSerializer(described).data)

    @extend_schema(
        summary="Join a league",
        request=JoiningSerializer,
        responses={200: LeagueSerializer, 202: JoinRequestSerializer},
    )
    def post(self, request: Request, code: str) -> Response:
        """Joining again is harmless. The answer is 202 while an owner has yet to approve."""
        account, body = self.account, self.read_body(JoiningSerializer)
        joined = memberships.join(account, code, self.now, body["team_id"])
        anonymity.accept_offer(account, body["anonymous"])
        if isinstance(joined, JoinRequest):
            return Response(JoinRequestSerializer(joined).data, 202)
        return self.describe(joined.league_id)

    @extend_schema(summary="Take back your request to join", responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        approvals.withdraw(self.account, code)
        return Response(status=204)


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
        self.owned(league_id)
        weekdays.choose(self.player, league_id, self.now, **self.read_body(WeekdaysSerializer))
        return self.describe(league_id)


class OptionsView(LeagueApiView):
    @extend_schema(
        summary="Change a league's options",
        request=LeagueOptionsSerializer,
        responses=LeagueSerializer,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """One that is left out stays as it is."""
        self.owned(league_id)
        options.choose(self.player, league_id, **self.read_body(LeagueOptionsSerializer))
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
        owners.hand_over(self.player, league.pk, **self.read_body(NewOwnerSerializer))
        return self.describe(league_id)


class OwnersView(LeagueApiView):
    @extend_schema(summary="Make a member an owner too", request=None, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """In a class, they become a teacher and leave its table."""
        owners.add_owner(self.player, league_id, player_id, self.now)
        return self.describe(league_id)

    @extend_schema(summary="Remove an owner", responses={204: None})
    def delete(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """They stay a member, but a teacher leaves the class. The last owner cannot be removed."""
        owners.remove_owner(self.player, league_id, player_id, self.now)
        return Response(status=204)


class RequestView(LeagueApiView):
    @extend_schema(summary="Approve a request to join", request=None, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID, player_id: int) -> Response:
        approvals.approve(self.player, league_id, player_id, self.now)
        return self.describe(league_id)

    @extend_schema(summary="Decline a request to join", responses={204: None})
    def delete(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """They cannot ask again until the link is replaced."""
        approvals.decline(self.player, league_id, player_id)
        return Response(status=204)


class MemberView(LeagueApiView):
    @extend_schema(summary="Remove a member", responses={204: None})
    def delete(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """They cannot join again until the link is replaced."""
        memberships.remove(self.player, league_id, player_id, self.now)
        return Response(status=204)


class LeaveView(LeagueApiView):
    @extend_schema(summary="Leave a league", request=None, responses={204: None})
    def post(self, request: Request, league_id: UUID) -> Response:
        """The last owner's league passes to its longest-standing member, if it has any."""
        memberships.leave(self.player, league_id, self.now)
        return Response(status=204)
