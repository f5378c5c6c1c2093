import secrets
from typing import Any

from django.http.request import split_domain_port
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.models.reminders import MAX_ENDPOINT_LENGTH, Reminder
from puzzles.players.models import Player
from puzzles.reminders import keys, subscribing
from puzzles.reminders.views import DEVICE_KEY
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Text, WholeNumber
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


class PushKeysSerializer(serializers.Serializer[Any]):
    p256dh = Text(max_length=100)
    auth = Text(max_length=30)


class EndpointSerializer(serializers.Serializer[Any]):
    endpoint = Text(max_length=MAX_ENDPOINT_LENGTH)


class SubscriptionSerializer(EndpointSerializer):
    keys = PushKeysSerializer()


class NewReminderSerializer(serializers.Serializer[Any]):
    subscription = SubscriptionSerializer(help_text="As the browser's PushSubscription gives it.")
    hour = WholeNumber(min_value=0, max_value=23)
    time_zone = Text(max_length=64, help_text="Such as Europe/Paris.")


class EndedReminderSerializer(serializers.Serializer[Any]):
    subscription = EndpointSerializer(required=False)


class ReminderSerializer(serializers.Serializer[Any]):
    endpoint = serializers.CharField()
    hour = serializers.IntegerField()
    time_zone = serializers.CharField()


class RemindersSerializer(serializers.Serializer[Any]):
    public_key = serializers.CharField(help_text="The applicationServerKey to subscribe with.")
    results = ReminderSerializer(many=True)


@limited(CHANGE)
class ReminderView(ApiView):
    @property
    def caller(self) -> Player:
        if self.player is None:
            raise NotAuthenticated(gettext("Sign in or play a puzzle, then ask for a reminder."))
        return self.player

    @extend_schema(summary="Your reminders, one a browser", responses=RemindersSerializer)
    def get(self, request: Request) -> Response:
        reminders = Reminder.objects.filter(player=self.caller).order_by("asked_at")
        described = {"public_key": keys.signing_key().public, "results": reminders}
        return Response(RemindersSerializer(described).data)

    @extend_schema(
        summary="Ask for a daily reminder",
        request=NewReminderSerializer,
        responses=ReminderSerializer,
    )
    def post(self, request: Request) -> Response:
        """For an account or a guest. Sending a subscription again changes its hour."""
        player, body = self.caller, self.read_body(NewReminderSerializer)
        # A token has no session to sign out of.
        device = (
            "" if request.auth else request.session.setdefault(DEVICE_KEY, secrets.token_hex(16))
        )
        host, _ = split_domain_port(request.get_host())
        reminder = subscribing.turn_on(player, site_host=host, device=device, now=self.now, **body)
        return Response(ReminderSerializer(reminder).data)

    @extend_schema(summary="Stop reminders", responses={204: None})
    def delete(self, request: Request) -> Response:
        """A body with `subscription` stops that browser's. With no body, all of them stop."""
        player, body = self.caller, self.read_body(EndedReminderSerializer)
        subscribing.turn_off(player, body.get("subscription", {}).get("endpoint"))
        return Response(status=204)
