from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core import days
from puzzles.daily import schedule
from puzzles.play import attempts
from puzzles.play.api.attempts import AttemptSerializer
from puzzles.play.description import describe_attempt
from puzzles.web.api.base import ApiView
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited, unlimited
from puzzles.web.limits.table import PRACTICE


class DailySerializer(serializers.Serializer[Any]):
    """What is public about a daily. The board comes with an attempt."""

    number = serializers.IntegerField()
    date = serializers.DateField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    par = serializers.IntegerField()
    difficulty = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    author = serializers.CharField(allow_blank=True)
    void_notice = serializers.CharField(allow_null=True, help_text="Why the day was voided.")
    next_at = serializers.DateTimeField(help_text="When the site's next puzzle appears.")
    attempt = serializers.UUIDField(allow_null=True, help_text="The caller's first attempt.")


class DailyView(ApiView):
    @extend_schema(operation_id="daily_by_date", summary="Read a daily", responses=DailySerializer)
    def get(self, request: Request, day: date | None = None) -> Response:
        daily = schedule.published_daily(day or days.date_at(self.now), self.now)
        puzzle = daily.puzzle
        attempt = attempts.first_attempt(self.player, daily)
        described = {
            "number": daily.number,
            "date": daily.date,
            "width": puzzle.width,
            "height": puzzle.height,
            "par": puzzle.par,
            "difficulty": puzzle.difficulty,
            "title": puzzle.title,
            "author": puzzle.credit,
            "void_notice": daily.void_notice if daily.voided_at else None,
            "next_at": days.next_puzzle_at(self.now),
            "attempt": attempt.pk if attempt else None,
        }
        return Response(DailySerializer(described).data)


class TodayView(DailyView):
    @extend_schema(summary="Read today's daily", responses=DailySerializer)
    def get(self, request: Request, day: date | None = None) -> Response:
        return super().get(request)


@unlimited("A player has one first attempt a day, and new guests are counted.")
class FirstAttemptView(ApiView):
    @extend_schema(summary="Start or resume a daily", request=None, responses=AttemptSerializer)
    def post(self, request: Request, day: date) -> Response:
        """The caller's first attempt. Creating it starts the clock."""
        daily = schedule.published_daily(day, self.now)
        attempt = attempts.start_daily(player_or_new_guest(request), daily, self.now)
        return Response(describe_attempt(attempt, self.now))


@limited(PRACTICE)
class ReplayAttemptView(ApiView):
    @extend_schema(summary="Play a daily again", request=None, responses=AttemptSerializer)
    def post(self, request: Request, day: date) -> Response:
        """A new unranked attempt. A 409 until the caller's first attempt has ended."""
        daily = schedule.published_daily(day, self.now)
        attempt = attempts.start_replay(self.player, daily, self.now)
        return Response(describe_attempt(attempt, self.now))
