from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.models.runs import RunBoard
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.runs import progress
from puzzles.runs.description import describe_run
from puzzles.web.api.base import ApiView
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


class RunAttemptSerializer(AttemptSerializer):
    number = serializers.IntegerField(help_text="Its place in the run, from 1.")
    outcome = serializers.ChoiceField(RunBoard.Outcome.values, allow_null=True)


class RunSerializer(serializers.Serializer[Any]):
    """One player's way through a list of boards."""

    id = serializers.UUIDField()
    kind = serializers.CharField()
    state = serializers.CharField(help_text="`waiting`, `playing` or `ended`.")
    score = serializers.IntegerField()
    misses = serializers.IntegerField()
    misses_allowed = serializers.IntegerField(allow_null=True, help_text="This many end the run.")
    par_is_limit = serializers.BooleanField(help_text="A board is missed once par is spent.")
    now = serializers.DateTimeField(help_text="The server's clock.")
    starts_at = serializers.DateTimeField(allow_null=True, help_text="Null until a start is set.")
    ends_at = serializers.DateTimeField(
        allow_null=True, help_text="A press that arrives over 2 seconds later does not count."
    )
    ended_at = serializers.DateTimeField(allow_null=True, help_text="Set once the score is final.")
    attempts = RunAttemptSerializer(
        many=True, help_text="In order: those played, the current one and the next."
    )


@runs_in(pools.BOARDS)
class RunView(ApiView):
    @extend_schema(summary="Read a run", responses=RunSerializer)
    def get(self, request: Request, run_id: UUID) -> Response:
        """Play its boards in order, by the attempt's own routes. Reading it deals more."""
        return Response(describe_run(progress.own_run(self.player, run_id, self.now), self.now))
