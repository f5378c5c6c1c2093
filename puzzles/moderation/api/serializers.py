"""What the moderators' API reads and answers."""

from typing import Any

from rest_framework import serializers

from puzzles.models.abuse import MAX_REASON_LENGTH
from puzzles.web.api.base import PageQuery, PageSerializer
from puzzles.web.api.fields import Text


class ReasonSerializer(serializers.Serializer[Any]):
    reason = Text(max_length=MAX_REASON_LENGTH, help_text="The player will see it.")


class OptionalReasonSerializer(serializers.Serializer[Any]):
    reason = Text(max_length=MAX_REASON_LENGTH, allow_blank=True, default="")


class PlayerQuery(PageQuery):
    name = Text(max_length=100, default="", help_text="Part of a name, in any case.")
    hidden = serializers.BooleanField(allow_null=True, default=None)


class FastSolveQuery(PageQuery):
    date = serializers.DateField(required=False)
    player = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class ResultQuery(FastSolveQuery):
    struck = serializers.BooleanField(allow_null=True, default=None)


class ModeratedPlayerSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="username")
    player_id = serializers.IntegerField(source="pk")
    hidden = serializers.BooleanField(source="is_hidden")
    reason = serializers.CharField(source="hidden_reason", allow_blank=True)


class ModeratedResultSerializer(serializers.Serializer[Any]):
    attempt = serializers.UUIDField(source="pk")
    player = serializers.CharField(source="player.username")
    player_id = serializers.IntegerField()
    date = serializers.DateField(source="daily.date")
    par = serializers.IntegerField(source="puzzle.par")
    score = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField()
    ranked = serializers.BooleanField()
    approved = serializers.BooleanField(help_text="A moderator let this fast solve stand.")
    struck_at = serializers.DateTimeField(allow_null=True)
    reason = serializers.CharField(source="strike_reason", allow_blank=True)


class ModeratedPlayersSerializer(PageSerializer):
    results = ModeratedPlayerSerializer(many=True)


class ModeratedResultsSerializer(PageSerializer):
    results = ModeratedResultSerializer(many=True)


class NewReportSerializer(serializers.Serializer[Any]):
    reason = Text(max_length=MAX_REASON_LENGTH, help_text="Only moderators see it.")
    date = serializers.DateField(
        default=None, allow_null=True, help_text="To report that daily's result, not the name."
    )


class CaseSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player.username")
    player_id = serializers.IntegerField(source="player.pk")
    result = ModeratedResultSerializer(
        source="attempt", allow_null=True, help_text="Null for a name."
    )
    flag = serializers.CharField(allow_blank=True, help_text="Why the site itself lists it.")
    reasons = serializers.ListField(child=serializers.CharField(), help_text="One for each report.")


class CasesSerializer(serializers.Serializer[Any]):
    results = CaseSerializer(many=True)
