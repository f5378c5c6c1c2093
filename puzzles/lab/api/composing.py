from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.errors import Invalid
from puzzles.lab import composing
from puzzles.lab.composing import FREEDOMS, Aim
from puzzles.models.puzzle import MAX_SIDE
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import BoardInputSerializer, BoardSerializer, board_in, cell_list
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import ANALYSIS, SOLVE
from solver import Board
from solver.difficulty import LABELS

_MOST_CELLS = MAX_SIDE * MAX_SIDE


class FillRequestSerializer(BoardInputSerializer):
    difficulty = serializers.ChoiceField(LABELS, allow_null=True, default=None)
    par = WholeNumber(
        min_value=1,
        max_value=_MOST_CELLS,
        allow_null=True,
        default=None,
        help_text="The most. A `difficulty` alone has a limit that suits the board's size.",
    )
    weekday = WholeNumber(
        min_value=0,
        max_value=6,
        allow_null=True,
        default=None,
        help_text="Aim at this day's recipe instead. Monday is 0.",
    )
    seed = WholeNumber(default=0, help_text="Another number gives other boards.")


class FitRequestSerializer(FillRequestSerializer):
    keep = serializers.ListField(
        child=WholeNumber(min_value=0),
        max_length=_MOST_CELLS,
        default=list,
        help_text="Cells that must stay as they are drawn.",
    )
    shift = Flag(default=False, help_text="The picture may move by one cell.")
    pad = Flag(default=False, help_text="The board may gain a border.")
    invert = Flag(default=False, help_text="Black and white may swap.")


class FitSerializer(BoardSerializer):
    par = serializers.IntegerField()
    difficulty = serializers.CharField()
    technique = serializers.CharField()
    changed = cell_list(help_text="Where it differs from the picture, once that is altered.")
    keep = cell_list(help_text="Where the kept cells now are.")
    used = serializers.ListField(
        child=serializers.CharField(), help_text="Which of `shift`, `pad` and `invert` it took."
    )


class FitsSerializer(serializers.Serializer[Any]):
    fits = FitSerializer(many=True, help_text=f"Up to {composing.OFFERED}, the best first.")
    met = serializers.BooleanField(help_text="If false, `fits` holds the nearest miss, or nothing.")
    notice = serializers.CharField(allow_blank=True)


class LettersSerializer(serializers.Serializer[Any]):
    text = Text(max_length=100, allow_blank=True, help_text="One to three of A to Z and 0 to 9.")


def _aim(body: dict[str, Any], board: Board) -> Aim:
    if body["weekday"] is None:
        return Aim.of_label(board.geometry, body["difficulty"], body["par"])
    if body["difficulty"] or body["par"]:
        raise Invalid(
            "invalid", gettext("Give a weekday, or a difficulty and a par, but not both.")
        )
    return Aim.of_weekday(body["weekday"])


@limited(SOLVE)
class FitView(ApiView):
    @extend_schema(
        summary="Find playable boards near a picture",
        request=FitRequestSerializer,
        responses=FitsSerializer,
    )
    def post(self, request: Request) -> Response:
        """A board in play is declined as a picture, and left out as an answer."""
        body = self.read_body(FitRequestSerializer)
        picture, freedoms = board_in(body), [name for name in FREEDOMS if body[name]]
        aim, keep, seed = _aim(body, picture), body["keep"], body["seed"]
        return Response(
            composing.fit_picture(self.player, picture, aim, keep, freedoms, seed, self.now)
        )


@limited(SOLVE)
class FillView(ApiView):
    @extend_schema(
        summary="Make boards inside an outline",
        request=FillRequestSerializer,
        responses=FitsSerializer,
    )
    def post(self, request: Request) -> Response:
        """They have the board's size, holes, wrap and shape. Its colours play no part."""
        body = self.read_body(FillRequestSerializer)
        board = board_in(body)
        aim, seed = _aim(body, board), body["seed"]
        return Response(composing.fill_outline(self.player, board.geometry, aim, seed, self.now))


@limited(ANALYSIS)
class LettersView(ApiView):
    @extend_schema(
        summary="Draw letters as a board", request=LettersSerializer, responses=BoardSerializer
    )
    def post(self, request: Request) -> Response:
        """A picture to start from, which may not be solvable."""
        return Response(composing.picture_of(self.read_body(LettersSerializer)["text"]).as_json())
