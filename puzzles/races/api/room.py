"""Reading and joining a race, and the host's controls. Each answers with the race."""

from typing import Any

from django.conf import settings
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.errors import Conflict
from puzzles.models.races import Race
from puzzles.players.models import Player
from puzzles.races import hosting, joining
from puzzles.races.api.access import race_for
from puzzles.races.api.shapes import RaceSerializer
from puzzles.races.description import describe_for
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Flag, Text, WholeNumber
from puzzles.web.identity import GUEST_KEY, player_or_new_guest
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import limited, runs_in
from puzzles.web.limits.table import CHANGE, JOIN_RACE, NEW_RACER


class RoomView(ApiView):
    def answer(self, race: Race) -> Response:
        # A request that overtook this one may have started or ended the race after `self.now`.
        return Response(describe_for(self.player, race, timezone.now()))


@runs_in(pools.BOARDS)
class RaceView(RoomView):
    @extend_schema(summary="Read a race or a challenge", responses=RaceSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Case and spaces in the code do not matter. Wrong codes are limited."""
        return self.answer(race_for(request, code))


class JoinRaceSerializer(serializers.Serializer[Any]):
    nickname = Text(
        default="",
        allow_blank=True,
        max_length=1000,
        help_text="Only a guest in a live race must give one.",
    )


@limited(JOIN_RACE)
class JoinView(ApiView):
    @extend_schema(summary="Join a race", request=JoinRaceSerializer, responses=RaceSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Joining again is harmless. It changes the nickname, except in a race that has started."""
        race = race_for(request, code)
        nickname = self.read_body(JoinRaceSerializer)["nickname"]
        if self.player:
            player = player_or_new_guest(request)
            joining.join(player, race, nickname, self.now)
        else:
            player = self._join_as_new_guest(request, race, nickname)
        return Response(describe_for(player, race, self.now))

    def _join_as_new_guest(self, request: Request, race: Race, nickname: str) -> Player:
        """A lost reply loses the new session cookie, so the CSRF cookie identifies a resend."""
        key = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        earlier = joining.guest_who_joined(race, nickname, key, self.now)
        if earlier is None:
            try:
                joining.admit(None, race, nickname, self.now)
                guest = player_or_new_guest(request, NEW_RACER)
                joining.join(guest, race, nickname, self.now, key=key)
                return guest
            except Conflict:
                # The other half of a double tap may have taken the nickname just now.
                if not (earlier := joining.guest_who_joined(race, nickname, key, self.now)):
                    raise
        request.session[GUEST_KEY] = earlier.pk
        return earlier


@limited(JOIN_RACE)
class LeaveView(RoomView):
    @extend_schema(summary="Leave a race's lobby", request=None, responses=RaceSerializer)
    def post(self, request: Request, code: str) -> Response:
        race = race_for(request, code)
        joining.leave(self.player, race, self.now)
        return self.answer(race)


@limited(CHANGE)
class StartView(RoomView):
    @extend_schema(summary="Start a race", request=None, responses=RaceSerializer)
    def post(self, request: Request, code: str) -> Response:
        """It starts 5 seconds on. Asking again does not move it. Host only."""
        race = race_for(request, code)
        hosting.start(self.player, race, self.now)
        return self.answer(race)


@limited(CHANGE)
class EndView(RoomView):
    @extend_schema(summary="End a race now", request=None, responses=RaceSerializer)
    def post(self, request: Request, code: str) -> Response:
        """It also closes a challenge, or calls off a race that has not started. Host only."""
        race = race_for(request, code)
        hosting.end(self.player, race, self.now)
        return self.answer(race)


class LockRaceSerializer(serializers.Serializer[Any]):
    locked = Flag(default=True)


@limited(CHANGE)
class LockView(RoomView):
    @extend_schema(summary="Lock a race", request=LockRaceSerializer, responses=RaceSerializer)
    def post(self, request: Request, code: str) -> Response:
        """While it is locked, nobody new can join. Host only."""
        race = race_for(request, code)
        hosting.lock(self.player, race, self.now, self.read_body(LockRaceSerializer)["locked"])
        return self.answer(race)


class RemoveRacerSerializer(serializers.Serializer[Any]):
    racer = WholeNumber(min_value=1, max_value=2**63 - 1, help_text="An `id` from the standings.")


@limited(CHANGE)
class RemoveView(RoomView):
    @extend_schema(
        summary="Remove a racer", request=RemoveRacerSerializer, responses=RaceSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        """They leave the table, and cannot join until they are readmitted. Host only."""
        race = race_for(request, code)
        hosting.require_host(self.player, race)
        hosting.remove(self.player, race, self.now, self.read_body(RemoveRacerSerializer)["racer"])
        return self.answer(race)


class ReadmitRacerSerializer(serializers.Serializer[Any]):
    racer = WholeNumber(min_value=1, max_value=2**63 - 1, help_text="An `id` from `removed`.")


@limited(CHANGE)
class ReadmitView(RoomView):
    @extend_schema(
        summary="Let a removed racer back in",
        request=ReadmitRacerSerializer,
        responses=RaceSerializer,
    )
    def post(self, request: Request, code: str) -> Response:
        """They get their seat and results back, and a seat in any rematch. Host only."""
        race = race_for(request, code)
        hosting.require_host(self.player, race)
        racer_id = self.read_body(ReadmitRacerSerializer)["racer"]
        hosting.readmit(self.player, race, self.now, racer_id)
        return self.answer(race)
