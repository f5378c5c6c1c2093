from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.reasons import worded
from puzzles.divisions import members
from puzzles.leaderboards import profiles
from puzzles.models.abuse import NameReset
from puzzles.players.models import Player
from puzzles.standings.outcomes import Outcome
from puzzles.training import record
from puzzles.training.api import StandingSerializer
from puzzles.web.api.base import ApiView, PageQuery, PageSerializer
from puzzles.web.language import language_of_browser


class OverParSerializer(serializers.Serializer[Any]):
    over_par = serializers.IntegerField()
    solves = serializers.IntegerField()


class ProfileSerializer(serializers.Serializer[Any]):
    """First attempts at dailies, without the voided days."""

    player = serializers.CharField(allow_null=True, help_text="Null before a visitor has played.")
    player_id = serializers.IntegerField(allow_null=True)
    streak = serializers.IntegerField()
    best_streak = serializers.IntegerField()
    played = serializers.IntegerField()
    solved = serializers.IntegerField()
    at_par = serializers.IntegerField(help_text="Solves at par, with no hint and not struck.")
    share_at_par = serializers.FloatField(allow_null=True, help_text="Of the solves, 0 to 1.")
    histogram = OverParSerializer(many=True)
    training = StandingSerializer(allow_null=True, help_text="Null before a first rated result.")


class OwnProfileSerializer(ProfileSerializer):
    guest = serializers.BooleanField()
    rest_days = serializers.IntegerField(help_text="Each keeps the streak through a missed daily.")
    tier = serializers.IntegerField(help_text="In the divisions, from 1 to 6.")
    language = serializers.CharField(help_text="The one chosen, or else the one last read in.")
    hidden_reason = serializers.CharField(
        allow_null=True, help_text="Why a moderator has hidden the caller from the tables."
    )
    name_reset_reason = serializers.CharField(
        allow_null=True, help_text="Why a moderator reset the name, until another is chosen."
    )


class PastResultSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    number = serializers.IntegerField()
    par = serializers.IntegerField()
    outcome = serializers.ChoiceField(Outcome.values)
    score = serializers.IntegerField(allow_null=True, help_text="Null unless solved.")
    elapsed_ms = serializers.IntegerField(allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    points = serializers.IntegerField()
    attempt = serializers.UUIDField(allow_null=True, help_text="Null unless the caller may see it.")
    notice = serializers.CharField(allow_blank=True, help_text="Why it was voided or struck.")


class HistorySerializer(PageSerializer):
    results = PastResultSerializer(many=True)


class RecordView(ApiView):
    def profile(self, player: Player | None) -> dict[str, Any]:
        summary = profiles.summary_of(player, self.now)
        standing = record.standing_of(player, self.now)
        return {
            "training": standing if standing.played else None,
            "player": str(player) if player else None,
            "player_id": player.pk if player else None,
            "streak": summary.streaks.current,
            "best_streak": summary.streaks.best,
            "rest_days": summary.streaks.rest_days,
            "played": summary.played,
            "solved": summary.solved,
            "at_par": summary.at_par,
            "share_at_par": summary.share_at_par,
            "histogram": [
                {"over_par": over, "solves": solves}
                for over, solves in sorted(summary.over_par.items())
            ],
        }

    def history(self, player: Player | None) -> Response:
        page, size = self.read_query(PageQuery)["page"], profiles.HISTORY_PAGE_SIZE
        count = profiles.first_attempts(player).count()
        described = {
            **self.paging(page, size, count),
            "results": profiles.history_of(player, self.player, self.now, (page - 1) * size),
        }
        return Response(HistorySerializer(described).data)


class MeView(RecordView):
    @extend_schema(summary="The caller's profile", responses=OwnProfileSerializer)
    def get(self, request: Request) -> Response:
        """For an account or a guest."""
        player = self.player
        reset = NameReset.awaiting_a_name(player) if player else None
        described = self.profile(player) | {
            "guest": player is None or player.is_guest,
            "tier": members.record_of(player).tier,
            "language": player.language_in_use if player else language_of_browser(request),
            "hidden_reason": worded(player.hidden_reason) if player and player.is_hidden else None,
            "name_reset_reason": worded(reset.reason) if reset else None,
        }
        return Response(OwnProfileSerializer(described).data)


class MyHistoryView(RecordView):
    @extend_schema(
        summary="The caller's results", parameters=[PageQuery], responses=HistorySerializer
    )
    def get(self, request: Request) -> Response:
        return self.history(self.player)


class ProfileView(RecordView):
    @extend_schema(summary="A player's public profile", responses=ProfileSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        player = profiles.public_player(player_id, self.player)
        return Response(ProfileSerializer(self.profile(player)).data)


class HistoryView(RecordView):
    @extend_schema(
        summary="A player's results", parameters=[PageQuery], responses=HistorySerializer
    )
    def get(self, request: Request, player_id: int) -> Response:
        return self.history(profiles.public_player(player_id, self.player))
