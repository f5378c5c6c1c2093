"""The answers, for the schema."""

from typing import Any

from rest_framework import serializers

from puzzles.runs.api import RunSerializer


class RaceStandingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The racer, as `remove` takes it.")
    rank = serializers.IntegerField(
        allow_null=True, help_text="Null before the start, and for whoever chose the boards."
    )
    player = serializers.CharField(help_text="The nickname.")
    points = serializers.IntegerField()
    solved = serializers.IntegerField()
    finished = serializers.BooleanField()
    lane = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The points for each board that has ended: 100 at par, 0 if given up.",
    )


class PublicRaceSerializer(serializers.Serializer[Any]):
    """A race or a challenge, as everyone sees it."""

    code = serializers.CharField()
    name = serializers.CharField()
    live = serializers.BooleanField(help_text="False for a challenge.")
    state = serializers.CharField(help_text="`waiting`, `playing` or `ended`.")
    final = serializers.BooleanField(help_text="It has ended, and no late press can count.")
    now = serializers.DateTimeField(help_text="The server's clock.")
    starts_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True)
    seconds = serializers.IntegerField(allow_null=True)
    board_count = serializers.IntegerField()
    locked = serializers.BooleanField()
    host = serializers.CharField(allow_null=True)
    score_to_beat = serializers.IntegerField(allow_null=True, help_text="The host's moves.")
    rematch = serializers.CharField(allow_null=True, help_text="The code of its rematch.")
    version = serializers.IntegerField(help_text="It rises with every change but the clock's.")
    standings = RaceStandingSerializer(many=True)


class SeatSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    nickname = serializers.CharField()
    removed = serializers.BooleanField()
    moves = serializers.ListField(
        child=serializers.IntegerField(), help_text="For each board that has ended."
    )


class RemovedRacerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The racer, as `readmit` takes it.")
    player = serializers.CharField(help_text="The nickname.")


class RaceSerializer(PublicRaceSerializer):
    """A race or a challenge, with the caller's part in it."""

    run = RunSerializer(allow_null=True)
    me = SeatSerializer(allow_null=True)
    is_host = serializers.BooleanField()
    chose_boards = serializers.BooleanField(help_text="The caller gave its boards by hand.")
    removed = RemovedRacerSerializer(many=True, help_text="Empty for all but the host.")
