from datetime import datetime
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.boards.scoring import MAX_PRESSES
from puzzles.models import Attempt
from puzzles.play import attempts
from puzzles.play.description import describe_attempt
from puzzles.play.referee import referee
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import WholeNumber
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in, unlimited


class AttemptSerializer(serializers.Serializer[Any]):
    """One player's play of one puzzle."""

    id = serializers.UUIDField()
    board = serializers.ListField(child=serializers.CharField(), help_text="The starting rows.")
    wrap = serializers.BooleanField()
    shapes = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        required=False,
        help_text="The cells that each press turns, when that is not the usual cross.",
    )
    par = serializers.IntegerField()
    presses = serializers.ListField(child=serializers.IntegerField())
    score = serializers.IntegerField()
    state = serializers.ChoiceField(Attempt.State.values)
    kind = serializers.ChoiceField(Attempt.Kind.values)
    assisted = serializers.BooleanField()
    ranked = serializers.BooleanField()
    rank = serializers.IntegerField(
        allow_null=True, help_text="For a guest, the rank that they would hold."
    )
    elapsed_ms = serializers.IntegerField()
    note = serializers.CharField(
        required=False, help_text="The curator's, if there is one, once the attempt has ended."
    )


class PlayedAttemptSerializer(AttemptSerializer):
    run = serializers.DictField(
        required=False,
        help_text="Once an attempt in a run ends: the run, with its attempts from this one on.",
    )


def _after_play(attempt: Attempt, now: datetime) -> Response:
    described = describe_attempt(attempt, now)
    if attempt.has_ended and attempt.policy.in_run:
        # It brings the board after next, which saves a fast player a round trip.
        described["run"] = referee().describe_run_of(attempt, now)
    return Response(described)


class PressesSerializer(serializers.Serializer[Any]):
    offset = WholeNumber(min_value=0, help_text="How many presses came before these.")
    cells = serializers.ListField(child=WholeNumber(min_value=0), max_length=2 * MAX_PRESSES)


_UNTIMED = OpenApiParameter(
    "untimed",
    bool,
    description="In a run: the board began or ended offline, so record no time for it.",
)


def _is_timed(request: Request) -> bool:
    return request.query_params.get("untimed") not in serializers.BooleanField.TRUE_VALUES


def _is_well_formed(body: Any) -> bool:
    """What PressesSerializer accepts, without the cost of building one for every press."""
    cells = body.get("cells") if isinstance(body, dict) else None
    return (
        isinstance(cells, list)
        and len(cells) <= 2 * MAX_PRESSES
        and all(type(number) is int and number >= 0 for number in [body.get("offset"), *cells])
    )


@runs_in(pools.PRESSES)
class AttemptView(ApiView):
    @extend_schema(summary="Read an attempt", responses=AttemptSerializer)
    def get(self, request: Request, attempt_id: UUID) -> Response:
        attempt = attempts.own_attempt(self.player, attempt_id)
        attempts.catch_up(attempt, self.now)
        return Response(describe_attempt(attempt, self.now))


@runs_in(pools.PRESSES)
@unlimited("A press is never refused, and an attempt holds a bounded number.")
class PressesView(ApiView):
    @extend_schema(
        summary="Save presses",
        parameters=[_UNTIMED],
        request=PressesSerializer,
        responses=PlayedAttemptSerializer,
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        """Resending is harmless. A gap, a disagreement or a press after the end is a 409."""
        body: Any = request.data
        if not _is_well_formed(body):
            body = self.read_body(PressesSerializer)
        attempt = attempts.add_presses(
            self.player,
            attempt_id,
            body["offset"],
            body["cells"],
            self.now,
            is_timed=_is_timed(request),
        )
        return _after_play(attempt, self.now)


@runs_in(pools.PRESSES)
@unlimited("An attempt ends once.")
class GiveUpView(ApiView):
    @extend_schema(
        summary="Give up", parameters=[_UNTIMED], request=None, responses=PlayedAttemptSerializer
    )
    def post(self, request: Request, attempt_id: UUID) -> Response:
        attempt = attempts.give_up(self.player, attempt_id, self.now, is_timed=_is_timed(request))
        return _after_play(attempt, self.now)
