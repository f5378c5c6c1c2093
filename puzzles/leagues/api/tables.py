from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.leagues import ratings, seasons, tables
from puzzles.leagues.api.leagues import LeagueApiView
from puzzles.leagues.api.serializers import NamedPlayerSerializer
from puzzles.leagues.views.export import season_csv, standings_text
from puzzles.web.api.base import PageQuery, PageSerializer


class LeagueDaySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="daily.number", allow_null=True)
    par = serializers.IntegerField(source="daily.puzzle.par", allow_null=True)
    void_notice = serializers.SerializerMethodField(help_text="Why the day was voided.")

    def get_void_notice(self, day: tables.LeagueDay | tables.SeasonDay) -> str | None:
        return day.daily.void_notice if day.daily and day.daily.voided_at else None


class TeamRowSerializer(serializers.Serializer[Any]):
    team_id = serializers.IntegerField(source="team.id")
    team = serializers.CharField(help_text="The name.")
    rank = serializers.IntegerField(allow_null=True)
    points = serializers.FloatField(help_text="A day is the mean of its best five members.")


class LeagueDayRowSerializer(NamedPlayerSerializer):
    team = serializers.CharField(allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    status = serializers.ChoiceField([status.value for status in tables.Status])
    score = serializers.IntegerField(allow_null=True)
    elapsed_ms = serializers.IntegerField(allow_null=True)
    points = serializers.IntegerField()


class LeagueDayTableSerializer(LeagueDaySerializer):
    date = serializers.DateField(source="daily.date")
    counts = serializers.BooleanField(help_text="Whether the day earns points here.")
    results = LeagueDayRowSerializer(source="rows", many=True)
    teams = TeamRowSerializer(many=True)


class SeasonDaySerializer(LeagueDaySerializer):
    """`number` and `par` are null for a date still to come, or one that had no puzzle."""

    date = serializers.DateField()


class SeasonResultSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    points = serializers.IntegerField()
    counted = serializers.BooleanField(help_text="False outside the best five days of a week.")


class SeasonRowSerializer(NamedPlayerSerializer):
    team = serializers.CharField(allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    points = serializers.IntegerField()
    days = serializers.ListField(
        source="results",
        child=SeasonResultSerializer(allow_null=True),
        help_text="One for each of the season's days: null without a ranked result.",
    )


class WinnerSerializer(serializers.Serializer[Any]):
    player_id = serializers.IntegerField(source="pk")
    player = serializers.CharField(source="__str__", help_text="The name.")


class SeasonSerializer(serializers.Serializer[Any]):
    first = serializers.DateField(source="period.first")
    last = serializers.DateField(source="period.last")
    winners = WinnerSerializer(many=True, help_text="Empty until the season has finished.")
    winning_teams = serializers.ListField(child=serializers.CharField())


class SeasonTableSerializer(SeasonSerializer):
    finished = serializers.BooleanField()
    weekdays_only = serializers.BooleanField(help_text="Then `days` has no Saturday or Sunday.")
    days = SeasonDaySerializer(many=True)
    results = SeasonRowSerializer(source="rows", many=True)
    teams = TeamRowSerializer(many=True)
    text = serializers.SerializerMethodField(help_text="The standings, to paste into a chat.")

    def get_text(self, table: tables.SeasonTable) -> str:
        return standings_text(self.context["request"], self.context["league"], table)


class SeasonOutcomeSerializer(SeasonSerializer):
    points = serializers.IntegerField(help_text="The winning total.")


class WinnersSerializer(PageSerializer):
    results = SeasonOutcomeSerializer(many=True)


class RatingRowSerializer(NamedPlayerSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")
    rating = serializers.IntegerField(source="standing.rating")
    provisional = serializers.BooleanField(source="standing.provisional")
    played = serializers.IntegerField(source="standing.played")


class RatingTableSerializer(serializers.Serializer[Any]):
    results = RatingRowSerializer(many=True)


class RatingsView(LeagueApiView):
    @extend_schema(summary="A league's training ratings", responses=RatingTableSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        rows = ratings.table(self.with_tables(league_id), self.now)
        return Response(RatingTableSerializer({"results": rows}).data)


class DayView(LeagueApiView):
    @extend_schema(summary="A league's table for a day", responses=LeagueDayTableSerializer)
    def get(self, request: Request, league_id: UUID, day: date | None = None) -> Response:
        table = tables.day_table(self.with_tables(league_id), day, self.now)
        return Response(LeagueDayTableSerializer(table).data)


class TodayView(DayView):
    @extend_schema(summary="A league's table for today", responses=LeagueDayTableSerializer)
    def get(self, request: Request, league_id: UUID, day: date | None = None) -> Response:
        return super().get(request, league_id)


class SeasonView(LeagueApiView):
    @extend_schema(summary="The season that includes a date", responses=SeasonTableSerializer)
    def get(self, request: Request, league_id: UUID, day: date | None = None) -> Response:
        league = self.with_tables(league_id)
        table = tables.season_table(league, day, self.now)
        context = {"request": request, "league": league}
        return Response(SeasonTableSerializer(table, context=context).data)


class CurrentSeasonView(SeasonView):
    @extend_schema(summary="A league's current season", responses=SeasonTableSerializer)
    def get(self, request: Request, league_id: UUID, day: date | None = None) -> Response:
        return super().get(request, league_id)


class SeasonFileView(LeagueApiView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client that accepts only text/csv still gets its errors as JSON.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(summary="A season as CSV", responses={(200, "text/csv"): str})
    def get(self, request: Request, league_id: UUID, day: date) -> HttpResponse:
        league = self.with_tables(league_id)
        return season_csv(league, tables.season_table(league, day, self.now))


class WinnersView(LeagueApiView):
    @extend_schema(
        summary="A league's past winners", parameters=[PageQuery], responses=WinnersSerializer
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """Finished seasons, newest first."""
        league = self.with_tables(league_id)
        page, size = self.read_query(PageQuery)["page"], seasons.SEASONS_PER_PAGE
        finished = seasons.finished(league, self.now)
        described = {
            **self.paging(page, size, len(finished)),
            "results": tables.outcomes(league, finished[(page - 1) * size : page * size], self.now),
        }
        return Response(WinnersSerializer(described).data)
