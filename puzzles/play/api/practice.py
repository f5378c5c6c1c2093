from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.models import Attempt
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from puzzles.play import attempts, practice
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.play.pars import THEMES
from puzzles.play.practice_notice import notice_for
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import Shapes, board_in
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE
from solver.difficulty import LABELS
from solver.shapes import SHAPES

_FOR_DEALING = {"width", "height", "par", "difficulty", "technique", "holes"}
_FOR_OWN_BOARD = {"board", "black", "shapes"}


class PracticeSerializer(serializers.Serializer[Any]):
    """Either `width` and `height`, to be dealt a board, or a `board` of your own."""

    width = WholeNumber(min_value=MIN_SIDE, max_value=MAX_SIDE, required=False)
    height = WholeNumber(min_value=MIN_SIDE, max_value=MAX_SIDE, required=False)
    par = WholeNumber(min_value=1, max_value=MAX_SIDE**2, required=False, allow_null=True)
    difficulty = serializers.ChoiceField(LABELS, required=False, allow_null=True)
    technique = serializers.ChoiceField(tuple(THEMES), required=False, allow_null=True)
    shape = serializers.ChoiceField(tuple(SHAPES), required=False, allow_null=True)
    holes = Flag(required=False)
    wrap = Flag(default=False)
    board = Text(required=False, trim_whitespace=False, help_text="Any text the solver reads.")
    black = Text(required=False, allow_null=True, help_text="The symbol that means black.")
    shapes = Shapes(required=False, allow_null=True, help_text="The cells that each press turns.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if value is not None}
        is_own = "board" in given
        if not is_own and not {"width", "height"} <= given.keys():
            raise serializers.ValidationError(gettext("Give a width and a height, or a board."))
        if stray := given.keys() & (_FOR_DEALING if is_own else _FOR_OWN_BOARD):
            problem = (
                gettext("%(field)s cannot go with a board of your own.")
                if is_own
                else gettext("%(field)s needs a board of your own.")
            )
            raise serializers.ValidationError(problem % {"field": min(stray)})
        return given


class PracticeAttemptSerializer(AttemptSerializer):
    """A new attempt, with what was dealt."""

    difficulty = serializers.CharField()
    technique = serializers.CharField(allow_null=True, help_text="Null past the coach's budget.")
    notice = serializers.CharField(
        allow_null=True,
        help_text="Says that this is the nearest board to the order, or the only one of its kind.",
    )


@limited(PRACTICE)
class PracticeView(ApiView):
    @extend_schema(
        summary="Start an unranked attempt",
        request=PracticeSerializer,
        responses=PracticeAttemptSerializer,
    )
    def post(self, request: Request) -> Response:
        body = self.read_body(PracticeSerializer)
        if "board" in body:
            puzzle, notice = practice.own_board(self.player, board_in(body), self.now), None
        else:
            order = practice.Order(**body)
            puzzle = practice.deal(order, self.now)
            notice = notice_for(order, puzzle)
        player = player_or_new_guest(request)
        attempt = attempts.start(player, puzzle, Attempt.Kind.PRACTICE, self.now)
        dealt = {"difficulty": puzzle.difficulty, "technique": puzzle.technique or None}
        return Response(describe_attempt(attempt, self.now) | dealt | {"notice": notice})
