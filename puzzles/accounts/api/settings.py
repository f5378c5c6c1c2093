"""The caller's own account. A token alone changes nothing that guards the account."""

from typing import Any

from django.conf import settings
from django.contrib.auth import logout, update_session_auth_hash
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.accounts import addresses, lifecycle
from puzzles.accounts.views import confirming, proof
from puzzles.core import anonymity
from puzzles.players import names
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Text
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, PASSWORD


class AccountSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="username")
    email = serializers.CharField(allow_blank=True)
    joined_at = serializers.DateTimeField(source="date_joined")
    anonymous = serializers.BooleanField(
        source="stays_anonymous", help_text="Whether the player is anonymous outside their leagues."
    )
    can_reset_password = serializers.SerializerMethodField(
        help_text="Whether the site sends mail, and the account has an address that it may use."
    )

    email_confirmed = serializers.SerializerMethodField()
    has_password = serializers.BooleanField(source="has_usable_password")

    def get_email_confirmed(self, player: Any) -> bool:
        return addresses.is_confirmed(player)

    def get_can_reset_password(self, player: Any) -> bool:
        return bool(settings.MAIL_ENABLED and addresses.can_reset(player))


class AccountNameSerializer(serializers.Serializer[Any]):
    name = Text(max_length=names.MAX_LENGTH)


class AnonymitySerializer(serializers.Serializer[Any]):
    anonymous = serializers.BooleanField()


class ConfirmationSerializer(serializers.Serializer[Any]):
    password = Text(
        trim_whitespace=False,
        required=False,
        help_text="The current password. A session needs none for five minutes after using a "
        "passkey or `/accounts/confirm/`.",
    )


class EmailChangeSerializer(ConfirmationSerializer):
    email = Text(allow_blank=True, help_text="Empty removes the address.")


class PasswordChangeSerializer(ConfirmationSerializer):
    new_password = Text(trim_whitespace=False)


class GuardedView(ApiView):
    def read_guarded(self, serializer: type[ConfirmationSerializer]) -> dict[str, Any]:
        """The body, with this session's proof in place of a missing password."""
        body: dict[str, Any] = self.read_body(serializer)
        if "password" not in body:
            is_session = self.request.auth is None
            body["password"] = (
                proof.given(self.request._request, self.account) if is_session else ""
            )
            if not body["password"] and self.account.has_usable_password():
                required = serializers.Field.default_error_messages["required"]
                raise serializers.ValidationError({"password": [required]})
        return body


class AccountView(ApiView):
    @extend_schema(summary="Read your account", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(self.account).data)


@limited(CHANGE)
class NameView(ApiView):
    @extend_schema(
        summary="Change your name", request=AccountNameSerializer, responses=AccountSerializer
    )
    def post(self, request: Request) -> Response:
        lifecycle.rename(self.account, **self.read_body(AccountNameSerializer))
        return Response(AccountSerializer(self.account).data)


@limited(CHANGE)
class AnonymityView(ApiView):
    @extend_schema(
        summary="Be anonymous outside your leagues, or stop",
        request=AnonymitySerializer,
        responses=AccountSerializer,
    )
    def post(self, request: Request) -> Response:
        """Public tables still count you, with no name, profile or replay."""
        anonymity.choose(self.account, **self.read_body(AnonymitySerializer))
        return Response(AccountSerializer(self.account).data)


@limited(PASSWORD)
class EmailView(GuardedView):
    @extend_schema(
        summary="Change or remove your email address",
        request=EmailChangeSerializer,
        responses=AccountSerializer,
    )
    def post(self, request: Request) -> Response:
        """An address that is not confirmed is mailed a link, which its account must open."""
        body = self.read_guarded(EmailChangeSerializer)
        confirming.change_address(request._request, self.account, **body)
        return Response(AccountSerializer(self.account).data)


@limited(PASSWORD)
class PasswordView(GuardedView):
    @extend_schema(
        summary="Change your password", request=PasswordChangeSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """Signs out every other browser, and revokes every token."""
        lifecycle.change_password(self.account, **self.read_guarded(PasswordChangeSerializer))
        if request.auth is None:
            update_session_auth_hash(request._request, self.account)
        return Response(status=204)


@limited(PASSWORD)
class DeletionView(GuardedView):
    @extend_schema(
        summary="Delete your account", request=ConfirmationSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """Removes every result. Each league that you own passes to its longest-standing member."""
        lifecycle.require_password(self.account, **self.read_guarded(ConfirmationSerializer))
        lifecycle.delete_account(self.account, self.now)
        if request.auth is None:
            logout(request._request)
        return Response(status=204)
