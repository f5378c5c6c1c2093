from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.errors import Withheld
from puzzles.offline import stock
from puzzles.play import practice
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.web.account_cookie import mark_of
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import BoardTextSerializer, board_in
from puzzles.web.api.fields import Text, WholeNumber
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import OFFLINE_STOCK, PRACTICE


class StockBoardSerializer(serializers.Serializer[Any]):
    level = serializers.CharField()
    board = serializers.ListField(child=serializers.CharField(), help_text="The starting rows.")
    par = serializers.IntegerField()


class StockSerializer(serializers.Serializer[Any]):
    boards = StockBoardSerializer(many=True)


class OfflineAttemptSerializer(BoardTextSerializer):
    id = serializers.UUIDField(help_text="A random one, which the attempt will have.")
    played_ms = WholeNumber(
        min_value=0, default=0, help_text="Time so far. An hour at most counts."
    )
    account = Text(
        max_length=40,
        allow_blank=True,
        default="",
        help_text="A browser's `account` cookie when it played. Anyone else is then refused.",
    )


@limited(reads=OFFLINE_STOCK)
class StockView(ApiView):
    @extend_schema(summary="Fetch boards to play offline", responses=StockSerializer)
    def get(self, request: Request) -> Response:
        """Fresh boards. This starts no attempt and makes no guest."""
        return Response({"boards": stock.deal(self.now)})


@limited(PRACTICE)
class OfflineAttemptView(ApiView):
    @extend_schema(
        summary="Report a practice board that was begun offline",
        request=OfflineAttemptSerializer,
        responses=AttemptSerializer,
    )
    def post(self, request: Request) -> Response:
        """Resending is harmless. The presses follow by the usual route."""
        body = self.read_body(OfflineAttemptSerializer)
        if body["account"] not in ("", mark_of(self.player)):
            raise Withheld("other_player", _("Sign in again to save this attempt."))
        attempt = stock.already_begun(self.player, body["id"])
        if attempt is None:
            puzzle = practice.own_board(self.player, board_in(body), self.now)
            player = player_or_new_guest(request)
            attempt = stock.begin(player, body["id"], puzzle, body["played_ms"], self.now)
        return Response(describe_attempt(attempt, self.now))
