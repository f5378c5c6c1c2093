from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.errors import Conflict
from puzzles.learn import progress
from puzzles.learn.course import DRILLS, LESSONS
from puzzles.players.models import Player
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Text, WholeNumber
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE

MAX_STEPS = sum(len(lesson.steps) for lesson in LESSONS.values())


class LessonStepSerializer(serializers.Serializer[Any]):
    lesson = Text(max_length=40, help_text="The last part of the lesson's address.")
    step = WholeNumber(
        min_value=0, max_value=DRILLS, help_text="0 for the teaching, or a drill's number."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        lesson = LESSONS.get(attrs["lesson"])
        if lesson is None:
            raise serializers.ValidationError(f"There is no lesson {attrs['lesson']!r}.")
        if attrs["step"] not in lesson.steps:
            raise serializers.ValidationError(f"The lesson {lesson.slug!r} has no drills.")
        return attrs


class StepsDoneSerializer(serializers.Serializer[Any]):
    steps = serializers.ListField(child=LessonStepSerializer(), max_length=MAX_STEPS)
    account = WholeNumber(
        required=False,
        allow_null=True,
        help_text="The id of the account that did them, or null for a guest. "
        "If that is not the caller, nothing is saved.",
    )


class CourseProgressSerializer(serializers.Serializer[Any]):
    steps = LessonStepSerializer(many=True)
    finished = serializers.ListField(child=serializers.CharField())
    next = serializers.CharField(allow_null=True, help_text="The lesson to go on with.")


def account_id(player: Player | None) -> int | None:
    return None if player is None or player.is_guest else player.pk


@limited(CHANGE)
class ProgressView(ApiView):
    @extend_schema(summary="Your progress in the course", responses=CourseProgressSerializer)
    def get(self, request: Request) -> Response:
        return _describe(self.player)

    @extend_schema(
        summary="Add to your progress in the course",
        request=StepsDoneSerializer,
        responses=CourseProgressSerializer,
    )
    def post(self, request: Request) -> Response:
        body = self.read_body(StepsDoneSerializer)
        if "account" in body and body["account"] != account_id(self.player):
            raise Conflict("other_player", "Whoever did these steps is not signed in here now.")
        if not body["steps"]:
            return _describe(self.player)
        player = player_or_new_guest(request)
        progress.record(player, body["steps"], self.now)
        return _describe(player)


def _describe(player: Player | None) -> Response:
    made = progress.progress_of(player)
    described = {
        "steps": [{"lesson": lesson, "step": step} for lesson, step in made.done],
        "finished": [lesson.slug for lesson in made.finished],
        "next": made.next_lesson and made.next_lesson.slug,
    }
    return Response(CourseProgressSerializer(described).data)
