"""A league's webhook, for its owners, and who is named there. No answer holds the address."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.core.queueing import wake
from puzzles.leagues import memberships, tasks
from puzzles.leagues.api.leagues import LeagueApiView
from puzzles.leagues.chat import consent, webhooks
from puzzles.models.chat import MAX_ADDRESS_LENGTH, Delivery, PostKind, Webhook
from puzzles.models.league import League
from puzzles.web.api.fields import Flag, Text
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHAT_TEST


class LastDeliverySerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Delivery.values, source="last_delivery")
    detail = serializers.CharField(source="get_last_delivery_display")
    kind = serializers.ChoiceField(PostKind.values, source="last_kind")
    status = serializers.IntegerField(source="last_status", allow_null=True, help_text="HTTP's.")
    tried_at = serializers.DateTimeField(source="last_tried_at")


class WebhookSerializer(serializers.Serializer[Any]):
    host = serializers.CharField(source="webhook.host")
    added_at = serializers.DateTimeField(source="webhook.added_at")
    paused = serializers.BooleanField(
        source="webhook.is_paused", help_text="Until a test is delivered, or the address replaced."
    )
    waiting = serializers.IntegerField(help_text="The posts still to be delivered.")
    next_try_at = serializers.DateTimeField(allow_null=True)


class ChatSerializer(serializers.Serializer[Any]):
    webhook = WebhookSerializer(allow_null=True)
    last_delivery = LastDeliverySerializer(allow_null=True)


class WebhookAddressSerializer(serializers.Serializer[Any]):
    url = Text(max_length=MAX_ADDRESS_LENGTH)


class ChatNameSerializer(serializers.Serializer[Any]):
    named = serializers.BooleanField(help_text="Whether the league's posts show your name.")
    posts_to = serializers.CharField(allow_null=True, help_text="The host of its chat.")
    chat = serializers.CharField(
        allow_null=True, help_text="Stands for this chat. Null if you have nothing to choose."
    )


class ChatConsentSerializer(serializers.Serializer[Any]):
    named = Flag()
    chat = Text(default="", help_text="As you last read it. Needed to be named.")


class ChatNameView(LeagueApiView):
    @extend_schema(summary="Read whether a league's chat names you", responses=ChatNameSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        membership = memberships.membership_of(self.player, league_id)
        choice = consent.choice_of(membership)
        described = {
            "named": membership.player_id not in consent.unnamed_players(membership.league),
            "posts_to": webhooks.host_of(membership.league),
            "chat": choice.chat_key if choice else None,
        }
        return Response(ChatNameSerializer(described).data)

    @extend_schema(
        summary="Agree to be named in a league's chat, or stop",
        request=ChatConsentSerializer,
        responses=ChatNameSerializer,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """For an anonymous member. It answers 409 if the chat has changed since it was read."""
        self.league(league_id)
        body = self.read_body(ChatConsentSerializer)
        consent.choose(self.player, league_id, body["chat"], is_named=body["named"])
        return self.get(request, league_id)


class ChatApiView(LeagueApiView):
    def describe_chat(self, league: League, status: int = 200) -> Response:
        state = webhooks.state_of(league, self.now)
        tried: Webhook | None = state.webhook if state and state.webhook.last_delivery else None
        return Response(ChatSerializer({"webhook": state, "last_delivery": tried}).data, status)


class WebhookView(ChatApiView):
    @extend_schema(summary="Read the state of a league's webhook", responses=ChatSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        return self.describe_chat(self.owned(league_id))

    @extend_schema(
        summary="Add or replace a league's webhook",
        request=WebhookAddressSerializer,
        responses=ChatSerializer,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        league = self.owned(league_id)
        address = self.read_body(WebhookAddressSerializer)["url"]
        webhooks.connect(self.player, league_id, address, request.build_absolute_uri("/"), self.now)
        return self.describe_chat(league)

    @extend_schema(summary="Remove a league's webhook", responses={204: None})
    def delete(self, request: Request, league_id: UUID) -> Response:
        webhooks.disconnect(self.player, league_id)
        return Response(status=204)


@limited(CHAT_TEST)
class WebhookTestView(ChatApiView):
    @extend_schema(summary="Send a test post", request=None, responses={202: ChatSerializer})
    def post(self, request: Request, league_id: UUID) -> Response:
        """A worker sends it. Read the webhook for the outcome."""
        webhooks.request_test(self.player, league_id, self.now)
        wake(tasks.post_to_chats)
        return self.describe_chat(self.owned(league_id), 202)
