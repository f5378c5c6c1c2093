from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.play import attempts, review
from puzzles.play.api.attempts import AttemptSerializer, describe_attempt
from puzzles.web.api.base import ApiView


class ReviewSerializer(serializers.Serializer[Any]):
    distances = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The moves still needed at the start, and after each press.",
    )
    solution = serializers.ListField(
        child=serializers.IntegerField(), help_text="A shortest solution of the starting board."
    )


class WatchedSolveSerializer(AttemptSerializer, ReviewSerializer):
    """A ranked solve and its review."""

    player = serializers.CharField()


class ReviewView(ApiView):
    @extend_schema(summary="Review an attempt", responses=ReviewSerializer)
    def get(self, request: Request, attempt_id: UUID) -> Response:
        """Withheld (403) until the caller's attempt has ended or its day has closed."""
        attempt = attempts.own_attempt(self.player, attempt_id)
        return Response(ReviewSerializer(review.review_of(self.player, attempt, self.now)).data)


class WatchView(ApiView):
    @extend_schema(summary="Watch another player's solve", responses=WatchedSolveSerializer)
    def get(self, request: Request, attempt_id: UUID) -> Response:
        """Withheld (403) until the caller's own attempt has ended or the day has closed."""
        attempt = review.watchable_solve(self.player, attempt_id, self.now)
        looked_back = ReviewSerializer(review.review_of(self.player, attempt, self.now)).data
        player = {"player": str(attempt.player)}
        return Response(describe_attempt(attempt, self.now) | looked_back | player)
