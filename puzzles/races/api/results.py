from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.races import results
from puzzles.races.api.access import race_for
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import cell_list
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


class RaceSolveSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="racer.pk", help_text="As in the standings.")
    player = serializers.CharField(source="racer.nickname")
    points = serializers.IntegerField(help_text="0 if they gave up.")
    moves = serializers.IntegerField()
    elapsed_ms = serializers.SerializerMethodField(help_text="0 unless it is `timed`.")
    timed = serializers.SerializerMethodField(help_text="False if it was played offline.")
    presses = cell_list()

    def get_elapsed_ms(self, solve: results.Solve) -> int:
        return solve.elapsed_ms or 0

    def get_timed(self, solve: results.Solve) -> bool:
        return solve.elapsed_ms is not None


class RaceBoardSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    board = serializers.ListField(child=serializers.CharField(), source="puzzle.board.rows")
    wrap = serializers.BooleanField(source="puzzle.wrap")
    shapes = serializers.ListField(child=cell_list(), source="puzzle.shapes", allow_null=True)
    par = serializers.IntegerField(source="puzzle.par")
    solution = cell_list(source="puzzle.solution")
    at_par = serializers.IntegerField()
    over_par = serializers.IntegerField()
    gave_up = serializers.IntegerField()
    unfinished = serializers.IntegerField(
        help_text="Those who had pressed on it when time ran out."
    )
    solves = RaceSolveSerializer(many=True, help_text="Best first.")


class RaceResultsSerializer(serializers.Serializer[Any]):
    boards = RaceBoardSerializer(many=True)
    hardest = serializers.IntegerField(
        allow_null=True, help_text="The number of the board that caught most people."
    )


@runs_in(pools.BOARDS)
class ResultsView(ApiView):
    @extend_schema(summary="Read a race's boards and solves", responses=RaceResultsSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Withheld (403) until the race is final, or the caller finished or set the challenge."""
        reports = results.boards_of(self.player, race_for(request, code), self.now)
        hardest = results.hardest(reports)
        answer = {"boards": reports, "hardest": hardest.number if hardest else None}
        return Response(RaceResultsSerializer(answer).data)
