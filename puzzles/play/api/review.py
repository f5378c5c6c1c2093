from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.wording import worded
from puzzles.play import attempts, review
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.web.api.base import ApiView
from puzzles.web.api.explanation import ExplanationSerializer
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


class ReviewSerializer(serializers.Serializer[Any]):
    distances = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The moves still needed at the start, and after each press.",
    )
    solution = serializers.ListField(
        child=serializers.IntegerField(), help_text="A shortest solution of the starting board."
    )
    explanation = ExplanationSerializer(
        allow_null=True, help_text="Null for a board past the coach's budget."
    )


def _describe(looked_back: review.Review) -> dict[str, Any]:
    explanation = looked_back.explanation
    return {
        "distances": looked_back.distances,
        "solution": looked_back.solution,
        "explanation": worded(explanation.as_json()) if explanation else None,
    }


class WatchedSolveSerializer(AttemptSerializer, ReviewSerializer):
    """A ranked solve and its review."""

    player = serializers.CharField()


@runs_in(pools.BOARDS)
class ReviewView(ApiView):
    @extend_schema(summary="Review an attempt", responses=ReviewSerializer)
    def get(self, request: Request, attempt_id: UUID) -> Response:
        """Withheld (403) until the caller's attempt has ended or its day has closed."""
        attempt = attempts.own_attempt(self.player, attempt_id)
        return Response(_describe(review.review_of(self.player, attempt, self.now)))


@runs_in(pools.BOARDS)
class WatchView(ApiView):
    @extend_schema(summary="Watch another player's solve", responses=WatchedSolveSerializer)
    def get(self, request: Request, attempt_id: UUID) -> Response:
        """Withheld (403) until the caller's own attempt has ended or the day has closed."""
        attempt = review.watchable_solve(self.player, attempt_id, self.now)
        looked_back = _describe(review.review_of(self.player, attempt, self.now))
        player = {"player": str(attempt.player)}
        return Response(describe_attempt(attempt, self.now) | looked_back | player)
