import json
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.errors import Invalid
from puzzles.players.models import Player
from puzzles.races import choosing, hosting, joining
from puzzles.races.api.access import race_for
from puzzles.races.api.shapes import RaceSerializer
from puzzles.races.description import describe_for
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import MAX_TEXT
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import NEW_RACE


class BoardTexts(serializers.ListField):
    """A list of boards, each as text or JSON. One text with several boards is accepted too."""

    child = Text(max_length=MAX_TEXT, trim_whitespace=False)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, str):
            data = [data]
        if isinstance(data, list):
            # One over the limit is enough to refuse the list, so the rest need not be read.
            data = [_as_text(board) for board in data[: choosing.MAX_BOARDS + 1]]
        return super().to_internal_value(data)


def _as_text(board: Any) -> Any:
    is_rows = isinstance(board, list) and all(isinstance(row, str) for row in board)
    if is_rows:
        return "/".join(board)
    return json.dumps(board) if isinstance(board, dict | list) else board


class NewRaceSerializer(serializers.Serializer[Any]):
    count = WholeNumber(required=False, help_text="How many fresh boards, or of a pack's first.")
    difficulty = serializers.ChoiceField(choosing.DIFFICULTIES, required=False)
    boards = BoardTexts(
        required=False, help_text="Your own, in any spelling that the solver reads."
    )
    pack = Text(required=False, max_length=200, help_text="A published pack's slug.")
    seconds = WholeNumber(default=None, allow_null=True, help_text="A live race's time limit.")
    name = Text(default="", allow_blank=True, max_length=1000)
    live = Flag(default=True, help_text="False for a challenge.")
    starts_at = serializers.DateTimeField(
        default=None, allow_null=True, help_text="Without it, the race waits for `start`."
    )
    league = serializers.UUIDField(
        default=None, allow_null=True, help_text="A league of yours. Only its members get in."
    )
    key = Text(
        default="",
        allow_blank=True,
        max_length=MAX_TEXT,
        help_text="Any text. Sent again, it gives the same race, until that one ends.",
    )


@limited(NEW_RACE)
class RacesView(ApiView):
    @extend_schema(
        summary="Make a race or a challenge",
        request=NewRaceSerializer,
        responses={201: RaceSerializer},
    )
    def post(self, request: Request) -> Response:
        """Give `count` and `difficulty`, or `boards`, or `pack`. It needs an account."""
        host, body = self.account, self.read_body(NewRaceSerializer)
        if body["live"] and body["seconds"] is None:
            raise Invalid("bad_seconds", gettext("A live race needs a time limit, in seconds."))
        if not body["live"] and body["seconds"] is not None:
            raise Invalid(
                "bad_seconds", gettext("A challenge has no clock, so it takes no seconds.")
            )
        hosting.check_timing(body["seconds"], body["starts_at"], self.now)
        league = joining.own_league(host, body["league"]) if body["league"] else None
        race = hosting.create(
            host,
            self._choose(host, body),
            self.now,
            league=league,
            **{name: body[name] for name in ("seconds", "name", "starts_at", "key")},
        )
        # The same request, sent twice, may have opened this challenge after `self.now`.
        return Response(describe_for(host, race, timezone.now()), 201)

    def _choose(self, host: Player, body: dict[str, Any]) -> choosing.Choice:
        given = body.keys() & {"count", "difficulty", "boards", "pack"}
        if given == {"count", "difficulty"}:
            return choosing.fresh(body["count"], body["difficulty"], self.now)
        if given == {"boards"}:
            return choosing.pasted(host, body["boards"], self.now)
        if given - {"count"} == {"pack"}:
            return choosing.from_pack(body["pack"], self.now, body.get("count"))
        raise Invalid(
            "bad_boards", gettext("Give one of these: count and difficulty, boards, or pack.")
        )


@limited(NEW_RACE)
class RematchView(ApiView):
    @extend_schema(summary="Make a rematch", request=None, responses=RaceSerializer)
    def post(self, request: Request, code: str) -> Response:
        """The new race, on fresh boards, with a live race's room already seated. Host only."""
        again = hosting.rematch(self.player, race_for(request, code), self.now)
        return Response(describe_for(self.player, again, timezone.now()))
