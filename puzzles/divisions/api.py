from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.divisions import seating, standing, weeks
from puzzles.divisions.standing import State
from puzzles.divisions.tables import Zone
from puzzles.web.api.base import ApiView
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


class DivisionRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    player_id = serializers.IntegerField(allow_null=True, help_text="Null if anonymous.")
    tier = serializers.IntegerField()
    points = serializers.IntegerField(help_text="Of the best five days.")
    all_points = serializers.IntegerField(
        source="score.all_points", help_text="Of all seven days. It breaks a tie."
    )
    zone = serializers.ChoiceField(
        [zone.value for zone in Zone],
        allow_null=True,
        help_text="Which way the player would move if the week ended now.",
    )


class DivisionSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text=f"One of {', '.join(State)}.")
    tier = serializers.IntegerField(help_text="The caller's, from 1 to 6.")
    tier_name = serializers.CharField()
    ends_at = serializers.DateTimeField()
    results = DivisionRowSerializer(many=True, help_text="Empty until the caller is seated.")


class TakingPartSerializer(serializers.Serializer[Any]):
    takes_part = serializers.BooleanField()


class _DivisionAnswer(ApiView):
    def division(self) -> Response:
        own = standing.of(self.player, weeks.running_at(self.now), self.now)
        described = {
            "state": own.state,
            "tier": own.tier,
            "tier_name": own.tier.name.title(),
            "ends_at": own.ends_at,
            "results": own.table.rows if own.table and own.state == State.SEATED else [],
        }
        return Response(DivisionSerializer(described).data)


class DivisionView(_DivisionAnswer):
    @extend_schema(summary="The caller's division this week", responses=DivisionSerializer)
    def get(self, request: Request) -> Response:
        return self.division()


@limited(CHANGE)
class TakingPartView(_DivisionAnswer):
    @extend_schema(
        summary="Opt out of divisions, or back in",
        request=TakingPartSerializer,
        responses=DivisionSerializer,
    )
    def post(self, request: Request) -> Response:
        """Your tier is kept, and so is this week's seat."""
        seating.choose(self.account, self.now, **self.read_body(TakingPartSerializer))
        return self.division()
