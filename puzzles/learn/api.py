from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.errors import Conflict, Missing
from puzzles.core.wording import worded
from puzzles.learn import drills, progress
from puzzles.learn.course import DRILLS, LESSONS
from puzzles.learn.drill_orders import DRILL_SETS
from puzzles.learn.shown_lines import line_for
from puzzles.play import unaided
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.players.models import Player
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, PRACTICE
from solver.sure_method import sure_method

MAX_STEPS = sum(len(lesson.steps) for lesson in LESSONS.values())


class LessonStepSerializer(serializers.Serializer[Any]):
    lesson = Text(max_length=40, help_text="The last part of the lesson's address.")
    step = WholeNumber(
        min_value=0, max_value=DRILLS, help_text="0 for the teaching, or a drill's number."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        lesson = LESSONS.get(attrs["lesson"])
        if lesson is None:
            raise serializers.ValidationError(
                gettext("There is no lesson %(name)s.") % {"name": repr(attrs["lesson"])}
            )
        if attrs["step"] not in lesson.steps:
            raise serializers.ValidationError(
                gettext("The lesson %(name)s has no drills.") % {"name": repr(lesson.slug)}
            )
        return attrs


class LearnerSerializer(serializers.Serializer[Any]):
    account = WholeNumber(
        required=False,
        allow_null=True,
        help_text="The id of the account that is learning, or null for a guest. "
        "If that is not the caller, the answer is 409 and nothing is saved.",
    )


class StepsDoneSerializer(LearnerSerializer):
    steps = serializers.ListField(child=LessonStepSerializer(), max_length=MAX_STEPS)


class DrillRequestSerializer(LearnerSerializer):
    number = WholeNumber(min_value=1, max_value=DRILLS)
    after = serializers.UUIDField(
        required=False, help_text="To try again, the id of the attempt to leave behind."
    )
    new_board = Flag(default=False, help_text="Whether to try again on another board.")


class DrillSerializer(serializers.Serializer[Any]):
    attempt = AttemptSerializer()
    task = serializers.CharField()
    edge = serializers.CharField(allow_null=True, help_text="The side to start from, if given.")
    in_pencil = serializers.BooleanField(help_text="Whether to begin with the pencil on.")
    by_sight = serializers.BooleanField(help_text="Whether the lesson comes before chasing.")
    help = serializers.BooleanField(help_text="False if a teacher has turned hints off.")
    slip = serializers.CharField(
        allow_null=True, help_text="Advice after a wrong press. Null if any solve passes."
    )
    solution = serializers.ListField(child=serializers.IntegerField())
    line = serializers.ListField(child=serializers.DictField(), help_text="The coach's steps.")
    rules = serializers.ListField(child=serializers.DictField(), help_text="The sure method's.")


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
        _require_learner(body, self.player)
        if not body["steps"]:
            return _describe(self.player)
        player = player_or_new_guest(request)
        progress.record(player, body["steps"], self.now)
        return _describe(player)


@limited(PRACTICE)
class DrillView(ApiView):
    @extend_schema(
        summary="Start or resume a lesson's drill",
        request=DrillRequestSerializer,
        responses=DrillSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        """Play it through the attempt's own routes. Solving it at par records the step."""
        if slug not in DRILL_SETS:
            raise Missing(gettext("No lesson of that name has drills."))
        body = self.read_body(DrillRequestSerializer)
        _require_learner(body, self.player)
        attempt = drills.attempt_at(
            player_or_new_guest(request),
            slug,
            body["number"],
            self.now,
            after=body.get("after"),
            new_board=body["new_board"],
        )
        drill_set, puzzle = DRILL_SETS[slug], attempt.puzzle
        order = drill_set.orders[body["number"] - 1]
        described = {
            "task": str(order.task),
            "edge": order.edge,
            "in_pencil": drill_set.in_pencil,
            "by_sight": drill_set.by_sight,
            "help": not unaided.is_drill_without_help(attempt),
            "slip": drill_set.slip and str(drill_set.slip),
            "solution": puzzle.solution,
            "line": [
                worded(step.as_json())
                for step in line_for(drill_set, puzzle.board, puzzle.proven_par)
            ],
            "rules": worded(sure_method(puzzle.board.geometry).as_json()["rules"]),
        }
        return Response({"attempt": describe_attempt(attempt, self.now)} | described)


def _require_learner(body: dict[str, Any], caller: Player | None) -> None:
    if "account" in body and body["account"] != account_id(caller):
        raise Conflict(
            "other_player", gettext("The player who opened this lesson is not signed in now.")
        )


def _describe(player: Player | None) -> Response:
    made = progress.progress_of(player)
    described = {
        "steps": [{"lesson": lesson, "step": step} for lesson, step in made.done],
        "finished": [lesson.slug for lesson in made.finished],
        "next": made.next_lesson and made.next_lesson.slug,
    }
    return Response(CourseProgressSerializer(described).data)
