from typing import Any, get_args
from uuid import UUID

from django.utils.translation import ngettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.wording import worded
from puzzles.models.puzzle import MAX_SIDE
from puzzles.play import attempts, hints
from puzzles.play.mark_hints import hint_on_marks
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import WholeNumber
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in, unlimited
from solver.marks import Verdict
from solver.sure_method import sure_method, sure_step


class Cells(serializers.ListField):
    child = serializers.IntegerField()


class HelpSerializer(serializers.Serializer[Any]):
    offset = serializers.IntegerField(help_text="How many presses had been saved at the time.")


class GoBackSerializer(serializers.Serializer[Any]):
    undo = serializers.IntegerField(help_text="How many moves to undo.")
    distance = serializers.IntegerField(help_text="The moves needed from there.")
    reason = serializers.CharField()


class MarksSerializer(serializers.Serializer[Any]):
    marks = serializers.ListField(
        child=WholeNumber(),
        max_length=MAX_SIDE**2,
        default=list,
        help_text="The presses that are planned in pencil, oldest first.",
    )
    ruled_out = serializers.ListField(
        child=WholeNumber(),
        max_length=MAX_SIDE**2,
        default=list,
        help_text="The tokens that are crossed out.",
    )
    guesses = serializers.ListField(
        child=WholeNumber(),
        max_length=MAX_SIDE**2,
        default=list,
        help_text="Which of either are guesses. They are judged first.",
    )


class MarkHintSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(get_args(Verdict))
    cell = serializers.IntegerField(
        allow_null=True, help_text="The first wrong mark, or else the next one to make."
    )
    where = serializers.CharField()
    area = Cells(help_text="The cells to look at.")
    reason = serializers.CharField()
    clue = serializers.IntegerField(allow_null=True, help_text="A token that the next mark flips.")
    press = serializers.CharField()


class HintSerializer(HelpSerializer):
    """All three depths: `where` to look, the `reason`, and the `press`."""

    cell = serializers.IntegerField(help_text="A press that leaves one move fewer to make.")
    technique = serializers.CharField(help_text="The technique of the line that the hint follows.")
    distance = serializers.IntegerField(help_text="The moves needed from here.")
    where = serializers.CharField()
    area = Cells(help_text="The cells to look at.")
    reason = serializers.CharField()
    clue = serializers.IntegerField(allow_null=True, help_text="The token that forces the press.")
    unpressed = Cells(help_text="The cells of the edge that the line leaves alone.")
    press = serializers.CharField()
    go_back = GoBackSerializer(allow_null=True, help_text="When undoing is cheaper than going on.")
    on_marks = MarkHintSerializer(allow_null=True, help_text="When marks were sent.")


@runs_in(pools.BOARDS)
@unlimited("It is part of playing an attempt.")
class HintView(ApiView):
    @extend_schema(summary="Take a hint", request=MarksSerializer, responses=HintSerializer)
    def post(self, request: Request, attempt_id: UUID) -> Response:
        """The attempt becomes assisted: it keeps the streak, but earns no rank or points."""
        # The body is optional, so a client with no marks may send anything that is not JSON.
        body = self.read_body(MarksSerializer) if "json" in request.content_type else {}
        marks, ruled_out = body.get("marks", []), body.get("ruled_out", [])
        guesses = body.get("guesses", [])
        attempt = hints.record_hint(self.player, attempt_id, self.now, marks + ruled_out)
        hint = hints.hint_for(attempt)
        back = hints.way_back(attempt, hint.distance)
        described = {
            "offset": len(attempt.presses),
            "cell": hint.cell,
            "technique": hint.technique,
            "distance": hint.distance,
            "where": hint.where,
            "area": hint.area,
            "reason": hint.reason,
            "clue": hint.clue,
            "unpressed": hint.unpressed,
            "press": hint.press,
            "go_back": back and vars(back) | {"reason": _why_go_back(back, hint.distance)},
            "on_marks": hint_on_marks(attempts.position(attempt), marks, ruled_out, guesses),
        }
        return Response(HintSerializer(worded(described)).data)


def _why_go_back(back: hints.WayBack, distance: int) -> str:
    onward = ngettext(
        "From here it takes %(count)s more move.",
        "From here it takes %(count)s more moves.",
        distance,
    )
    # Translators: %(fewer)s is the number of moves that would then be needed.
    undoing = ngettext(
        "Undo your last move, which is free, and it takes only %(fewer)s.",
        "Undo your last %(count)s moves, which is free, and it takes only %(fewer)s.",
        back.undo,
    )
    return " ".join(
        [onward % {"count": distance}, undoing % {"count": back.undo, "fewer": back.distance}]
    )


class SureStepSerializer(serializers.Serializer[Any]):
    stage = serializers.CharField(help_text="`chase` or `fix`.")
    cells = Cells(help_text="Press all of these, then ask again.")
    area = Cells(help_text="The black tokens that call for them.")
    reason = serializers.CharField()


class SureMethodSerializer(HelpSerializer):
    """A way to finish from any position, though seldom at par."""

    summary = serializers.CharField()
    rules = serializers.ListField(
        child=serializers.CharField(), help_text="How to fix the last row, for this board."
    )
    step = SureStepSerializer()


@unlimited("It is part of playing an attempt.")
class SureMethodView(ApiView):
    @extend_schema(summary="Learn the sure method", request=None, responses=SureMethodSerializer)
    def post(self, request: Request, attempt_id: UUID) -> Response:
        """It counts as a hint."""
        attempt = hints.record_hint(self.player, attempt_id, self.now)
        board = attempts.position(attempt)
        method = sure_method(board.geometry)
        described = {
            "offset": len(attempt.presses),
            "summary": method.summary,
            "rules": [rule.sentence for rule in method.rules],
            "step": sure_step(board).as_json(),
        }
        return Response(SureMethodSerializer(worded(described)).data)


@unlimited("It is part of playing an attempt.")
class PreviewView(ApiView):
    @extend_schema(summary="Record a use of Preview", request=None, responses=HelpSerializer)
    def post(self, request: Request, attempt_id: UUID) -> Response:
        """Preview shows the board as pencil marks would leave it. It costs what a hint costs."""
        attempt = hints.record_preview(self.player, attempt_id, self.now)
        return Response({"offset": len(attempt.presses)})
