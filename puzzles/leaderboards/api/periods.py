from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.periods import Span
from puzzles.leaderboards.api.day import OwnPlaceSerializer, PlaceSerializer
from puzzles.standings.day_table import PAGE_SIZE
from puzzles.standings.period_table import PeriodTable
from puzzles.standings.streak_table import StreakTable
from puzzles.web.api.base import ApiView, PageQuery, PageSerializer


class PeriodQuery(PageQuery):
    date = serializers.DateField(required=False, help_text="Any day in it. Today by default.")


class PointsRowSerializer(PlaceSerializer):
    points = serializers.IntegerField()
    days = serializers.IntegerField(help_text="Ranked results in the period.")


class OwnPointsRowSerializer(OwnPlaceSerializer, PointsRowSerializer):
    pass


class PeriodTableSerializer(PageSerializer):
    first = serializers.DateField(allow_null=True, help_text="Null for all time.")
    last = serializers.DateField(allow_null=True)
    me = OwnPointsRowSerializer(allow_null=True)
    results = PointsRowSerializer(many=True)


class StreakRowSerializer(PlaceSerializer):
    streak = serializers.IntegerField()
    best_streak = serializers.IntegerField()


class OwnStreakRowSerializer(OwnPlaceSerializer, StreakRowSerializer):
    pass


class StreakTableSerializer(PageSerializer):
    me = OwnStreakRowSerializer(allow_null=True)
    results = StreakRowSerializer(many=True)


class TableView(ApiView):
    def describe(self, table: PeriodTable | StreakTable, page: int) -> dict[str, Any]:
        return {
            **self.paging(page, PAGE_SIZE, table.count),
            "me": table.row_of(self.player),
            "results": table.rows((page - 1) * PAGE_SIZE, viewer=self.player),
        }


class PeriodTableView(TableView):
    span = Span.ALL

    @extend_schema(
        summary="A period's points", parameters=[PeriodQuery], responses=PeriodTableSerializer
    )
    def get(self, request: Request) -> Response:
        """A week, Monday to Sunday, adds a player's best five days. The others add every day."""
        query = self.read_query(PeriodQuery)
        table = PeriodTable.containing(self.span, query.get("date"), self.now)
        bounded = self.span != Span.ALL
        described = self.describe(table, query["page"]) | {
            "first": table.period.first if bounded else None,
            "last": table.period.last if bounded else None,
        }
        return Response(PeriodTableSerializer(described).data)


class StreakTableView(TableView):
    @extend_schema(
        summary="The longest current streaks",
        parameters=[PageQuery],
        responses=StreakTableSerializer,
    )
    def get(self, request: Request) -> Response:
        page = self.read_query(PageQuery)["page"]
        return Response(StreakTableSerializer(self.describe(StreakTable.at(self.now), page)).data)
