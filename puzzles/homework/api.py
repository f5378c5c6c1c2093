from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core import class_names
from puzzles.core.errors import Invalid
from puzzles.homework import assignments, contents, progress
from puzzles.homework.contents import Contents
from puzzles.leagues import memberships
from puzzles.learn.course import LESSONS
from puzzles.models.assignments import MAX_TITLE_LENGTH, Assignment
from puzzles.models.league import Membership
from puzzles.models.packs import MAX_BOARDS
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, HOMEWORK, PRACTICE

_CONTENT_KEYS = {"lessons", "pack", "numbers", "count", "difficulty"}


class NewAssignmentSerializer(serializers.Serializer[Any]):
    """Give `lessons`, or `pack` with `numbers` if wanted, or `count` with `difficulty`."""

    title = Text(max_length=MAX_TITLE_LENGTH)
    lessons = serializers.ListField(
        child=Text(max_length=40), required=False, max_length=len(LESSONS), help_text="Their slugs."
    )
    pack = Text(required=False, max_length=60, help_text="Its slug.")
    numbers = serializers.ListField(child=WholeNumber(), required=False, max_length=MAX_BOARDS)
    count = WholeNumber(required=False)
    difficulty = Text(required=False, help_text="A label, or `rising`.")
    due = serializers.DateField(allow_null=True, default=None, help_text="The last day in time.")
    help = Flag(default=True)
    pupils = serializers.ListField(
        child=WholeNumber(),
        allow_null=True,
        default=None,
        max_length=memberships.MAX_MEMBERS,
        help_text="Their ids. By default, the whole class.",
    )


class AssignmentSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    title = serializers.CharField()
    lessons = serializers.ListField(child=serializers.CharField())
    due = serializers.DateField(allow_null=True)
    help = serializers.BooleanField()


class AssignmentsSerializer(serializers.Serializer[Any]):
    results = AssignmentSummarySerializer(many=True)


class MarkSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text="`new`, `playing`, `solved` or `given_up`.")
    moves = serializers.IntegerField(
        allow_null=True, help_text="Of the best solve, or else the latest try. Null for a lesson."
    )
    stars = serializers.IntegerField(allow_null=True, help_text="Null for a lesson.")
    stuck = serializers.BooleanField()
    late = serializers.BooleanField()
    assisted = serializers.BooleanField()


class PupilsWorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    items = MarkSerializer(many=True)


class AssignmentSerializer(AssignmentSummarySerializer):
    count = serializers.IntegerField(help_text="How many boards or lessons it has.")
    results = PupilsWorkSerializer(many=True, help_text="A pupil gets only their own row.")


@limited(PRACTICE)
class AssignmentsView(ApiView):
    @extend_schema(summary="List a class's assignments", responses=AssignmentsSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        """Newest first. A pupil gets those that were set for them."""
        membership = memberships.membership_of(self.account, league_id)
        return Response({"results": [_summary(one) for one in assignments.open_to(membership)]})

    @extend_schema(
        summary="Set an assignment",
        request=NewAssignmentSerializer,
        responses={201: AssignmentSerializer},
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        teacher = assignments.require_teacher(memberships.membership_of(self.account, league_id))
        body = self.read_body(NewAssignmentSerializer)
        details = assignments.Details(body["title"], body["due"], body["help"], body["pupils"])
        held = _contents(body, self.now)
        assignment = assignments.create(teacher.player, league_id, details, held, self.now)
        return Response(_described(teacher, assignment, self.now), status=201)


@limited(CHANGE)
class AssignmentView(ApiView):
    @extend_schema(summary="Read an assignment and its results", responses=AssignmentSerializer)
    def get(self, request: Request, assignment_id: UUID) -> Response:
        membership, assignment = assignments.find(self.account, assignment_id)
        class_names.reveal(membership.league, [membership.player])
        return Response(_described(membership, assignment, self.now))

    @extend_schema(summary="Delete an assignment", responses={204: None})
    def delete(self, request: Request, assignment_id: UUID) -> Response:
        membership, _ = assignments.find(self.account, assignment_id)
        assignments.delete(membership.player, membership.league_id, assignment_id)
        return Response(status=204)


@limited(HOMEWORK)
class AssignmentBoardView(ApiView):
    @extend_schema(
        summary="Start or resume an assignment's board", request=None, responses=AttemptSerializer
    )
    def post(self, request: Request, assignment_id: UUID, number: int) -> Response:
        membership, assignment = assignments.find(self.account, assignment_id)
        attempt = assignments.start(membership.player, assignment, number, self.now)
        return Response(describe_attempt(attempt, self.now))


def _contents(body: dict[str, Any], now: datetime) -> Contents:
    given = body.keys() & _CONTENT_KEYS
    if given == {"lessons"}:
        return contents.lessons(body["lessons"])
    if given - {"numbers"} == {"pack"}:
        return contents.from_pack(body["pack"], body.get("numbers"))
    if given == {"count", "difficulty"}:
        return contents.fresh(body["count"], body["difficulty"], now)
    raise Invalid(
        "invalid",
        gettext("Give one of these: lessons; pack, with numbers if wanted; count and difficulty."),
    )


def _summary(assignment: Assignment) -> dict[str, Any]:
    return {
        "id": assignment.pk,
        "title": assignment.title,
        "lessons": assignment.lessons,
        "due": assignment.due,
        "help": assignment.allows_help,
    }


def _described(viewer: Membership, assignment: Assignment, now: datetime) -> dict[str, Any]:
    """An AssignmentSerializer's data, built directly because a grid has thousands of marks."""
    grid = progress.seen_by(viewer, assignment, now)
    results = [
        {
            "id": row.player.pk,
            "name": str(row.player),
            "items": [
                {
                    "state": mark.state,
                    "moves": mark.moves,
                    "stars": mark.stars,
                    "stuck": mark.is_stuck,
                    "late": mark.is_late,
                    "assisted": mark.had_help,
                }
                for mark in row.marks
            ],
        }
        for row in grid.rows
    ]
    return _summary(assignment) | {"count": len(grid.items), "results": results}
