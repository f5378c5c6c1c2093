from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.accounts import tokens
from puzzles.accounts.api.settings import ConfirmationSerializer, GuardedView
from puzzles.models.token import MAX_NAME_LENGTH
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Text
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, PASSWORD


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    ending = serializers.CharField(help_text="The secret's last four characters.")
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True, help_text="To within an hour.")


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="The secret. It is never shown again.")


class NewTokenSerializer(ConfirmationSerializer):
    name = Text(max_length=MAX_NAME_LENGTH)


@limited(PASSWORD)
class TokensView(GuardedView):
    @extend_schema(summary="List your tokens", responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(TokenSerializer(self.account.api_tokens.all(), many=True).data)

    @extend_schema(
        summary="Make a token", request=NewTokenSerializer, responses={201: IssuedTokenSerializer}
    )
    def post(self, request: Request) -> Response:
        token, secret = tokens.create(
            self.account, now=self.now, **self.read_guarded(NewTokenSerializer)
        )
        return Response({**TokenSerializer(token).data, "token": secret}, status=201)


@limited(CHANGE)
class TokenView(ApiView):
    @extend_schema(summary="Revoke a token", responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        tokens.revoke(self.account, token_id)
        return Response(status=204)
