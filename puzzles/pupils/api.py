from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.accounts.api.settings import AccountSerializer
from puzzles.accounts.api.sign_in import SigningInView
from puzzles.pupils import codes, register, roster
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Text
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CARDS, CODE_SIGN_IN


class PupilNames(serializers.ListField):
    child = Text(allow_blank=True)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            return [entry.name for entry in register.read(Text().run_validation(data)).entries]
        return super().to_internal_value(data)


class NewPupilsSerializer(serializers.Serializer[Any]):
    names = PupilNames(
        help_text="Taken as given, except that a second Sam becomes `Sam 2`. "
        "One string is read as a pasted register."
    )


class PupilCodeSerializer(serializers.Serializer[Any]):
    code = Text(max_length=100, help_text="Case, spaces and dashes do not matter.")


class CardSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="player.pk", help_text="The pupil's player id.")
    name = serializers.CharField()
    code = serializers.CharField(help_text="Given only now.")


class CardsSerializer(serializers.Serializer[Any]):
    results = CardSerializer(many=True)


class PupilSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField()


class PupilsSerializer(serializers.Serializer[Any]):
    results = PupilSerializer(many=True)


@limited(CARDS)
class PupilsView(ApiView):
    @extend_schema(summary="List a class's pupils", responses=PupilsSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        """Teachers only."""
        pupils = roster.pupils_of(roster.class_taught(self.player, league_id))
        return Response(PupilsSerializer({"results": pupils}).data)

    @extend_schema(
        summary="Add pupils", request=NewPupilsSerializer, responses={201: CardsSerializer}
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """All or none. It is 409 if the class has one of the names, or no room. Teachers only."""
        roster.class_taught(self.player, league_id)
        names = self.read_body(NewPupilsSerializer)["names"]
        cards = roster.add(self.player, league_id, names, self.now)
        return Response(CardsSerializer({"results": cards}).data, 201)


@limited(CARDS)
class NewCodeView(ApiView):
    @extend_schema(summary="Replace a pupil's code", request=None, responses=PupilCodeSerializer)
    def post(self, request: Request, league_id: UUID, player_id: int) -> Response:
        """The old code stops working, and its sessions end. Teachers only."""
        (card,) = roster.replace_cards(self.player, league_id, {player_id: None})
        return Response({"code": card.code})


@limited(CODE_SIGN_IN)
class CodeSignInView(SigningInView):
    @extend_schema(
        summary="Sign in as a pupil", request=PupilCodeSerializer, responses=AccountSerializer
    )
    def post(self, request: Request) -> Response:
        """It lasts until the browser closes, or for eight hours. The CSRF cookie changes."""
        player = codes.holder_of(self.read_body(PupilCodeSerializer)["code"])
        return self.enter(player, keep_guest_play=False)
