from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.boards import reading
from puzzles.core.wording import worded
from puzzles.lab import solving
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import (
    BoardInputSerializer,
    BoardSerializer,
    BoardTextSerializer,
    board_in,
    cell_list,
)
from puzzles.web.api.explanation import ExplanationSerializer
from puzzles.web.api.fields import Flag
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import ANALYSIS, SOLVE
from solver.methods import GOALS
from solver.reports import explanation_json

METHODS = tuple(solving.BUDGETS)
MAX_BOARDS_READ = 50


class MethodRequestSerializer(BoardInputSerializer):
    method = serializers.ChoiceField(METHODS, default="gf2")


class SolveRequestSerializer(MethodRequestSerializer):
    goal = serializers.ChoiceField(
        GOALS, default="white", help_text="`either` accepts all black as well."
    )
    explain = Flag(default=False, help_text="Add the coach's `explanation`.")


class VerdictSerializer(BoardSerializer):
    solvable = serializers.BooleanField()
    cells = cell_list(allow_null=True, help_text="The presses, in no special order.")
    proven = serializers.BooleanField(help_text="False when a shorter solution may exist.")
    solutions = serializers.IntegerField()
    witness = cell_list(
        allow_null=True,
        help_text="Cells of which every press turns an even number, while an odd number are black.",
    )


class SolutionSerializer(VerdictSerializer):
    length = serializers.IntegerField(allow_null=True)
    method = serializers.ChoiceField(METHODS)
    reaches = serializers.ChoiceField(("white", "black"))
    explanation = ExplanationSerializer(
        required=False,
        allow_null=True,
        help_text="If asked for. Null for a board that is unsolvable or past the coach's budget.",
    )


class AnalysisSerializer(VerdictSerializer):
    par = serializers.IntegerField(allow_null=True, help_text="An upper bound, unless `proven`.")
    difficulty = serializers.CharField(allow_null=True)
    technique = serializers.CharField(allow_null=True)
    shape = serializers.CharField(allow_null=True, help_text="Null for shapes of its own.")
    quiet_patterns = serializers.IntegerField(help_text="How many independent ones there are.")
    repair = cell_list(allow_null=True, help_text="Single tokens to turn, to make it solvable.")
    unplayable = serializers.CharField(allow_null=True, help_text="Why it cannot be played.")


class TimingSerializer(serializers.Serializer[Any]):
    method = serializers.ChoiceField(METHODS)
    too_large = serializers.BooleanField(help_text="The method ran out of its budget.")
    length = serializers.IntegerField(allow_null=True)
    proven = serializers.BooleanField(allow_null=True)
    states_visited = serializers.IntegerField(allow_null=True)
    elapsed_ms = serializers.FloatField()


class ReadingSerializer(BoardSerializer):
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="What the reader guessed or skipped."
    )


class BoardsReadSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    boards = ReadingSerializer(many=True, help_text=f"The first {MAX_BOARDS_READ}.")


@limited(SOLVE)
class SolveView(ApiView):
    @extend_schema(
        summary="Solve a board", request=SolveRequestSerializer, responses=SolutionSerializer
    )
    def post(self, request: Request) -> Response:
        """An unsolvable board is an answer. An open daily, or another board in play, is a 403.

        A board beyond the budget of `bfs` or `combinations` is a 400, with code `over_budget`.
        """
        body = self.read_body(SolveRequestSerializer)
        result = solving.solve_for(
            self.player, board_in(body), body["method"], body["goal"], self.now
        )
        explained = {"explanation": worded(explanation_json(result))} if body["explain"] else {}
        return Response(result.as_json() | explained)


@limited(ANALYSIS)
class AnalyseView(ApiView):
    @extend_schema(
        summary="Analyse a board", request=BoardInputSerializer, responses=AnalysisSerializer
    )
    def post(self, request: Request) -> Response:
        """Par and difficulty, or a witness and a repair. Boards in play are declined."""
        board = board_in(self.read_body(BoardInputSerializer))
        return Response(solving.examine(self.player, board, self.now))


@limited(SOLVE)
class TimeMethodView(ApiView):
    @extend_schema(
        summary="Time one method on a board",
        request=MethodRequestSerializer,
        responses=TimingSerializer,
    )
    def post(self, request: Request) -> Response:
        """The states that it visited and the time that it took. Boards in play are declined."""
        body = self.read_body(MethodRequestSerializer)
        return Response(solving.time_method(self.player, board_in(body), body["method"], self.now))


@limited(ANALYSIS)
class ReadView(ApiView):
    @extend_schema(
        summary="Read the boards in a text",
        request=BoardTextSerializer,
        responses=BoardsReadSerializer,
    )
    def post(self, request: Request) -> Response:
        """Respells them as rows, and solves nothing."""
        body = self.read_body(BoardTextSerializer)
        found = reading.read_boards(body["board"], black=body["black"], wrap=body["wrap"])
        shown = [board.as_json() | {"notes": notes} for board, notes in found[:MAX_BOARDS_READ]]
        return Response({"count": len(found), "boards": shown})
