from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.packs import playing, progress
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.web.api.base import ApiView
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE


class PackSummarySerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="pack.slug")
    title = serializers.CharField(source="pack.title_in_use")
    description = serializers.CharField(source="pack.description_in_use")
    count = serializers.IntegerField(help_text="How many boards are open.")
    coming = serializers.IntegerField(help_text="How many more will open, one each day.")
    next_opens_on = serializers.DateField(allow_null=True)
    solved = serializers.IntegerField(help_text="How many the caller has solved.")
    stars = serializers.IntegerField(help_text="The caller's.")
    most_stars = serializers.IntegerField()
    resume = serializers.IntegerField(
        source="resume.number",
        allow_null=True,
        help_text="The board to go on with. Null once the caller has every star.",
    )


class PacksSerializer(serializers.Serializer[Any]):
    results = PackSummarySerializer(many=True)


class PackBoardSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Its place in the pack, from 1.")
    board = serializers.SerializerMethodField()
    wrap = serializers.BooleanField(source="puzzle.wrap")
    shapes = serializers.JSONField(source="puzzle.shapes", allow_null=True)
    par = serializers.IntegerField(source="puzzle.par")
    difficulty = serializers.CharField(source="puzzle.difficulty")
    title = serializers.CharField(source="puzzle.title")
    author = serializers.CharField(source="puzzle.credit")
    stars = serializers.IntegerField(help_text="3 at par, 2 within two, 1 for any other solve.")
    best = serializers.IntegerField(allow_null=True, help_text="The caller's fewest moves.")

    def get_board(self, board: progress.BoardProgress) -> list[str]:
        return board.puzzle.rows.split("/")


class PackSerializer(PackSummarySerializer):
    boards = PackBoardSerializer(many=True)


class PacksView(ApiView):
    @extend_schema(
        summary="List the published packs", operation_id="packs_list", responses=PacksSerializer
    )
    def get(self, request: Request) -> Response:
        return Response(PacksSerializer({"results": progress.in_published(self.player)}).data)


class PackView(ApiView):
    @extend_schema(summary="Read a pack, with your stars", responses=PackSerializer)
    def get(self, request: Request, slug: str) -> Response:
        pack = playing.published_pack(slug)
        return Response(PackSerializer(progress.in_pack(self.player, pack)).data)


@limited(PRACTICE)
class PackBoardView(ApiView):
    @extend_schema(
        summary="Start or resume a board of a pack", request=None, responses=AttemptSerializer
    )
    def post(self, request: Request, slug: str, number: int) -> Response:
        pack = playing.published_pack(slug)
        puzzle = playing.puzzle_at(pack, number)
        attempt = playing.start(player_or_new_guest(request), pack, puzzle, self.now)
        return Response(describe_attempt(attempt, self.now))
