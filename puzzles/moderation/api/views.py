from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core import permissions
from puzzles.core.errors import Missing
from puzzles.leaderboards import profiles
from puzzles.models.moderation import AWAITING_REVIEW
from puzzles.moderation import cases, finding, renaming, reporting, verdicts
from puzzles.moderation.api.serializers import (
    CasesSerializer,
    FastSolveQuery,
    ModeratedPlayerSerializer,
    ModeratedPlayersSerializer,
    ModeratedResultSerializer,
    ModeratedResultsSerializer,
    NewReportSerializer,
    OptionalReasonSerializer,
    PlayerQuery,
    ReasonSerializer,
    ResultQuery,
)
from puzzles.players.models import Player
from puzzles.standings.day_table import PAGE_SIZE
from puzzles.web.api.base import ApiView
from puzzles.web.limits.declaring import limited, unlimited
from puzzles.web.limits.table import REPORT


@limited(REPORT)
class ReportView(ApiView):
    @extend_schema(
        summary="Report a name or a result", request=NewReportSerializer, responses={204: None}
    )
    def post(self, request: Request, player_id: int) -> Response:
        """Each counts once. Repeating it is harmless, and keeps the first reason."""
        reporter, body = self.account, self.read_body(NewReportSerializer)
        if body["date"]:
            reporting.report_result(reporter, player_id, body["date"], body["reason"], self.now)
        else:
            reporting.report_name(reporter, player_id, body["reason"], self.now)
        return Response(status=204)


class QueueView(ApiView):
    @extend_schema(summary="List what waits for a moderator", responses=CasesSerializer)
    def get(self, request: Request) -> Response:
        """The most reported first. More appear as these are decided."""
        if not self.account.has_perm(permissions.HIDE):
            verdicts.require(self.account, permissions.STRIKE)
        return Response(CasesSerializer({"results": cases.waiting_for(self.account)}).data)


@unlimited("Only moderators get past its permission.")
class ModeratorView(ApiView):
    permission: str

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        verdicts.require(self.account, self.permission)

    def page_of(self, found: QuerySet[Any], count: int, page: int) -> dict[str, Any]:
        return {
            **self.paging(page, PAGE_SIZE, count),
            "results": found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE],
        }


class PlayerModeratorView(ModeratorView):
    permission = permissions.HIDE

    def answer(self, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.account)
        return Response(ModeratedPlayerSerializer(player).data)


class PlayersView(PlayerModeratorView):
    @extend_schema(
        summary="Find players", parameters=[PlayerQuery], responses=ModeratedPlayersSerializer
    )
    def get(self, request: Request) -> Response:
        query = self.read_query(PlayerQuery)
        found = Player.objects.accounts().filter(verdicts.name_contains(query["name"]))
        if query["hidden"] is not None:
            found = found.filter(is_hidden=query["hidden"])
        described = self.page_of(found.order_by("name_key"), found.count(), query["page"])
        return Response(ModeratedPlayersSerializer(described).data)


class HideView(PlayerModeratorView):
    @extend_schema(
        summary="Hide a player", request=ReasonSerializer, responses=ModeratedPlayerSerializer
    )
    def post(self, request: Request, player_id: int) -> Response:
        """Repeating it is harmless, and keeps the first reason."""
        player = profiles.public_player(player_id, self.account)
        verdicts.hide(self.account, [player.pk], self.read_body(ReasonSerializer)["reason"])
        return self.answer(player.pk)


class UnhideView(PlayerModeratorView):
    @extend_schema(
        summary="Unhide a player",
        request=OptionalReasonSerializer,
        responses=ModeratedPlayerSerializer,
    )
    def post(self, request: Request, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.account)
        verdicts.unhide(
            self.account, [player.pk], self.read_body(OptionalReasonSerializer)["reason"]
        )
        return self.answer(player.pk)


class ResetNameView(PlayerModeratorView):
    @extend_schema(
        summary="Reset a name", request=ReasonSerializer, responses=ModeratedPlayerSerializer
    )
    def post(self, request: Request, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.account)
        reason = self.read_body(ReasonSerializer)["reason"]
        renaming.reset(self.account, [player.pk], reason)
        return self.answer(player.pk)


class RestoreNameView(PlayerModeratorView):
    @extend_schema(
        summary="Undo the reset of a name",
        request=OptionalReasonSerializer,
        responses=ModeratedPlayerSerializer,
    )
    def post(self, request: Request, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.account)
        reason = self.read_body(OptionalReasonSerializer)["reason"]
        renaming.undo_reset(self.account, [player.pk], reason)
        return self.answer(player.pk)


class DismissNameView(PlayerModeratorView):
    @extend_schema(
        summary="Let a name stand",
        request=OptionalReasonSerializer,
        responses=ModeratedPlayerSerializer,
    )
    def post(self, request: Request, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.account)
        reason = self.read_body(OptionalReasonSerializer)["reason"]
        cases.dismiss_names(self.account, [player.pk], reason, self.now)
        return self.answer(player.pk)


class ReopenNameView(PlayerModeratorView):
    @extend_schema(
        summary="Return a name to the queue",
        request=OptionalReasonSerializer,
        responses=ModeratedPlayerSerializer,
    )
    def post(self, request: Request, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.account)
        reason = self.read_body(OptionalReasonSerializer)["reason"]
        cases.reopen_names(self.account, [player.pk], reason)
        return self.answer(player.pk)


class ResultModeratorView(ModeratorView):
    permission = permissions.STRIKE

    def answer(self, attempt_id: UUID) -> Response:
        result = verdicts.strikable().filter(pk=attempt_id).first()
        if result is None:
            raise Missing("No account has a solved first attempt with this id.")
        return Response(ModeratedResultSerializer(result).data)

    def listing(self, query: dict[str, Any], only: Q | None = None) -> Response:
        found, count = finding.solves(
            day=query.get("date"),
            player_id=query.get("player"),
            struck=query.get("struck"),
            only=only,
        )
        found = found.prefetch_related("player", "daily", "puzzle")
        return Response(ModeratedResultsSerializer(self.page_of(found, count, query["page"])).data)


class ResultsView(ResultModeratorView):
    @extend_schema(
        summary="Find results", parameters=[ResultQuery], responses=ModeratedResultsSerializer
    )
    def get(self, request: Request) -> Response:
        """Accounts' solved first attempts, newest first."""
        return self.listing(self.read_query(ResultQuery))


class FastSolvesView(ResultModeratorView):
    @extend_schema(
        summary="List implausibly fast solves",
        parameters=[FastSolveQuery],
        responses=ModeratedResultsSerializer,
    )
    def get(self, request: Request) -> Response:
        """Those not yet approved. They keep their ranks unless a moderator strikes them."""
        return self.listing(self.read_query(FastSolveQuery), AWAITING_REVIEW)


class StrikeView(ResultModeratorView):
    @extend_schema(
        summary="Strike a result", request=ReasonSerializer, responses=ModeratedResultSerializer
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        """It loses its rank and points, and still counts for the streak. Harmless to repeat."""
        reason = self.read_body(ReasonSerializer)["reason"]
        verdicts.strike(self.account, [attempt_id], reason, self.now)
        return self.answer(attempt_id)


class RestoreView(ResultModeratorView):
    @extend_schema(
        summary="Restore a result",
        request=OptionalReasonSerializer,
        responses=ModeratedResultSerializer,
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        verdicts.restore(
            self.account, [attempt_id], self.read_body(OptionalReasonSerializer)["reason"]
        )
        return self.answer(attempt_id)


class ApproveView(ResultModeratorView):
    @extend_schema(
        summary="Approve a fast solve",
        request=OptionalReasonSerializer,
        responses=ModeratedResultSerializer,
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        """It keeps its rank, and leaves the list of fast solves."""
        reason = self.read_body(OptionalReasonSerializer)["reason"]
        verdicts.approve(self.account, [attempt_id], reason)
        return self.answer(attempt_id)


class DismissResultView(ResultModeratorView):
    @extend_schema(
        summary="Let a result stand",
        request=OptionalReasonSerializer,
        responses=ModeratedResultSerializer,
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        reason = self.read_body(OptionalReasonSerializer)["reason"]
        cases.dismiss_results(self.account, [attempt_id], reason)
        return self.answer(attempt_id)


class ReopenResultView(ResultModeratorView):
    @extend_schema(
        summary="Return a result to the queue",
        request=OptionalReasonSerializer,
        responses=ModeratedResultSerializer,
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        reason = self.read_body(OptionalReasonSerializer)["reason"]
        cases.reopen_results(self.account, [attempt_id], reason)
        return self.answer(attempt_id)
