from datetime import date
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.daily import schedule
from puzzles.play import disclosure
from puzzles.standings.day_table import PAGE_SIZE, DayTable, Row
from puzzles.web.api.base import ApiView, PageQuery, PageSerializer


class PlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    player_id = serializers.IntegerField(allow_null=True, help_text="Null for an anonymous player.")


class OwnPlaceSerializer(serializers.Serializer[Any]):
    ranked = serializers.BooleanField(help_text="False for a guest, who would hold this rank.")


class DayRowSerializer(PlaceSerializer):
    score = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField()
    attempt = serializers.SerializerMethodField(
        help_text="The solve to replay, once the caller may see this daily's answers. "
        "Null for an anonymous player."
    )

    def get_attempt(self, row: Row) -> UUID | None:
        return row.attempt_id if self.context["may_see_answers"] else None


class OwnDayRowSerializer(OwnPlaceSerializer, DayRowSerializer):
    pass


class ScoreCountSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    players = serializers.IntegerField()


class DayTableSerializer(PageSerializer):
    at_par = serializers.IntegerField(help_text="How many of the players reached par.")
    void_notice = serializers.CharField(allow_null=True, help_text="Why the day was voided.")
    me = OwnDayRowSerializer(allow_null=True)
    histogram = ScoreCountSerializer(many=True)
    results = DayRowSerializer(many=True)


class DayTableView(ApiView):
    @extend_schema(
        summary="A day's leaderboard", parameters=[PageQuery], responses=DayTableSerializer
    )
    def get(self, request: Request, day: date) -> Response:
        page = self.read_query(PageQuery)["page"]
        daily = schedule.published_daily(day, self.now)
        table = DayTable.of(daily)
        me = table.row_of(self.player)
        described = {
            **self.paging(page, PAGE_SIZE, table.count),
            "at_par": table.at_par,
            "void_notice": daily.void_notice or None,
            "me": me,
            "histogram": [
                {"score": score, "players": players}
                for score, players in table.players_by_score.items()
            ],
            "results": table.rows((page - 1) * PAGE_SIZE, viewer=self.player),
        }
        context = {"may_see_answers": disclosure.may_watch_table(self.player, me, daily, self.now)}
        return Response(DayTableSerializer(described, context=context).data)
