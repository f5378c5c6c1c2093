from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.boards import reading
from puzzles.models import Attempt
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from puzzles.play import attempts, practice
from puzzles.play.api.attempts import AttemptSerializer, describe_attempt
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import Shapes
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE
from solver.difficulty import LABELS

_FOR_DEALING = {"width", "height", "par", "difficulty", "holes"}
_FOR_OWN_BOARD = {"board", "black", "shapes"}


class PracticeSerializer(serializers.Serializer[Any]):
    """Either `width` and `height`, to be dealt a board, or a `board` of your own."""

    width = WholeNumber(min_value=MIN_SIDE, max_value=MAX_SIDE, required=False)
    height = WholeNumber(min_value=MIN_SIDE, max_value=MAX_SIDE, required=False)
    par = WholeNumber(min_value=1, max_value=MAX_SIDE**2, required=False, allow_null=True)
    difficulty = serializers.ChoiceField(LABELS, required=False, allow_null=True)
    holes = Flag(required=False)
    wrap = Flag(default=False)
    board = Text(required=False, trim_whitespace=False, help_text="Any text the solver reads.")
    black = Text(required=False, allow_null=True, help_text="The symbol that means black.")
    shapes = Shapes(required=False, allow_null=True, help_text="The cells that each press turns.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if value is not None}
        is_own = "board" in given
        if not is_own and not {"width", "height"} <= given.keys():
            raise serializers.ValidationError("Give a width and a height, or a board.")
        if stray := given.keys() & (_FOR_DEALING if is_own else _FOR_OWN_BOARD):
            relation = "cannot go with" if is_own else "needs"
            raise serializers.ValidationError(f"{min(stray)} {relation} a board of your own.")
        return given


@limited(PRACTICE)
class PracticeView(ApiView):
    @extend_schema(
        summary="Start an unranked attempt", request=PracticeSerializer, responses=AttemptSerializer
    )
    def post(self, request: Request) -> Response:
        body = self.read_body(PracticeSerializer)
        if "board" in body:
            board = reading.read_board(body.pop("board"), **body)
            puzzle = practice.own_board(self.player, board, self.now)
        else:
            puzzle = practice.deal(practice.Order(**body), self.now)
        player = player_or_new_guest(request)
        attempt = attempts.start(player, puzzle, Attempt.Kind.PRACTICE, self.now)
        return Response(describe_attempt(attempt, self.now))
