from dataclasses import asdict
from random import Random
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.play.pars import THEMES
from puzzles.training import dealing, record
from puzzles.training.summary import summary_of
from puzzles.web.api.base import ApiView
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE


class StandingSerializer(serializers.Serializer[Any]):
    """A Glicko-2 rating from training."""

    rating = serializers.IntegerField()
    deviation = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text="The deviation is still wide.")
    played = serializers.IntegerField(help_text="Rated boards finished.")


class TechniqueResultsSerializer(serializers.Serializer[Any]):
    technique = serializers.CharField()
    played = serializers.IntegerField()
    at_par = serializers.IntegerField()
    near = serializers.IntegerField(help_text="Solved one or two over par.")


class TrainingSerializer(StandingSerializer):
    techniques = TechniqueResultsSerializer(
        many=True, help_text="A symmetric board also counts under `symmetry`."
    )
    weakest = serializers.CharField(allow_null=True, help_text="Null until there is one to name.")


class NextBoardSerializer(serializers.Serializer[Any]):
    technique = serializers.ChoiceField(tuple(THEMES), required=False, allow_null=True)


class TrainingView(ApiView):
    @extend_schema(summary="Your training rating and results", responses=TrainingSerializer)
    def get(self, request: Request) -> Response:
        techniques = record.by_technique(summary_of(self.player))
        weakest = record.weakest(techniques)
        described = asdict(record.standing_of(self.player, self.now))
        described |= {"techniques": techniques, "weakest": weakest and weakest.technique}
        return Response(TrainingSerializer(described).data)


@limited(PRACTICE)
class NextBoardView(ApiView):
    @extend_schema(
        summary="Start or resume a rated attempt",
        request=NextBoardSerializer,
        responses=AttemptSerializer,
    )
    def post(self, request: Request) -> Response:
        """An unfinished rated attempt comes first, whatever the technique asked for."""
        theme = self.read_body(NextBoardSerializer).get("technique")
        attempt = dealing.next_attempt(player_or_new_guest(request), theme, self.now, Random())
        return Response(describe_attempt(attempt, self.now))
