"""Signing up, in and out, and getting back in without the password."""

from typing import Any

from django.contrib.auth import login, logout
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.accounts import lifecycle, outgoing_mail, recovery, tasks
from puzzles.accounts.api.settings import AccountNameSerializer, AccountSerializer
from puzzles.accounts.views import confirming, guest_choice
from puzzles.accounts.views.guest_choice import Choice
from puzzles.accounts.views.limits import RESET
from puzzles.core.queueing import wake
from puzzles.players.models import Player
from puzzles.web import admission
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Text
from puzzles.web.limits import pools, routes
from puzzles.web.limits.declaring import limited, runs_in, unlimited
from puzzles.web.limits.table import CHANGE, SIGN_UP


class GuestPlaySerializer(serializers.Serializer[Any]):
    keep_guest_play = serializers.BooleanField(
        default=True,
        help_text="False leaves the session's guest play out of the account.",
    )


class CredentialsSerializer(GuestPlaySerializer):
    name = Text(max_length=lifecycle.MAX_EMAIL_LENGTH, help_text="Not the email address.")
    password = Text(trim_whitespace=False)


class SignUpSerializer(AccountNameSerializer, GuestPlaySerializer):
    password = Text(trim_whitespace=False)
    email = Text(allow_blank=True, default="")
    invitation = Text(
        allow_blank=True, default="", help_text="Its link or code, where sign-up needs one."
    )


class PasswordResetSerializer(serializers.Serializer[Any]):
    email = Text()


class NewPasswordSerializer(GuestPlaySerializer):
    link = Text(help_text="The link from the mail.")
    new_password = Text(trim_whitespace=False)


class SigningInView(ApiView):
    def enter(self, player: Player, status: int = 200, *, keep_guest_play: bool) -> Response:
        guest_choice.choose(self.request._request, Choice.KEEP if keep_guest_play else Choice.LEAVE)
        login(self.request._request, player)
        return Response(AccountSerializer(player).data, status)


@limited(SIGN_UP)
class SignUpView(SigningInView):
    @extend_schema(summary="Sign up", request=SignUpSerializer, responses={201: AccountSerializer})
    def post(self, request: Request) -> Response:
        """Signs the session in, by default with its guest play. The CSRF cookie changes."""
        body = self.read_body(SignUpSerializer)
        admission.note_invitation(request._request, body["invitation"])
        admission.require_sign_up(request._request)
        player = lifecycle.create_account(body["name"], body["password"], body["email"])
        confirming.send_link(request._request, player)
        return self.enter(player, 201, keep_guest_play=body["keep_guest_play"])


@runs_in(pools.PASSWORDS)
@unlimited("The view counts it, once it has read the name.")
class SignInView(SigningInView):
    @extend_schema(summary="Sign in", request=CredentialsSerializer, responses=AccountSerializer)
    def post(self, request: Request) -> Response:
        """By default the account gains what the session played. The CSRF cookie changes."""
        body = self.read_body(CredentialsSerializer)
        routes.count_sign_in(request._request, body["name"])
        player = lifecycle.authenticate(body["name"], body["password"])
        return self.enter(player, keep_guest_play=body["keep_guest_play"])


@limited(CHANGE)
class SignOutView(ApiView):
    @extend_schema(summary="Sign out", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Tokens stay valid. A guest's session is kept, as it is the only key to their history."""
        if self.player and not self.player.is_guest:
            logout(request._request)
        return Response(status=204)


@limited(RESET)
class PasswordResetView(ApiView):
    @extend_schema(
        summary="Ask for a password reset link",
        request=PasswordResetSerializer,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not an account has the address.

        A worker sends the mail, and tries again if it must. It is 409 if the site has no mail.
        """
        email = self.read_body(PasswordResetSerializer)["email"]
        outgoing_mail.request_reset(email, request.build_absolute_uri("/"), "", self.now)
        wake(tasks.send_mail)
        return Response(status=204)


@runs_in(pools.PASSWORDS)
@limited(CHANGE)
class ChoosePasswordView(SigningInView):
    @extend_schema(
        summary="Choose a password with a reset link",
        request=NewPasswordSerializer,
        responses=AccountSerializer,
    )
    def post(self, request: Request) -> Response:
        """Signs this session in and every other one out, and revokes every token."""
        body = self.read_body(NewPasswordSerializer)
        player = recovery.owner_of_link(body["link"])
        lifecycle.set_password(player, body["new_password"])
        return self.enter(player, keep_guest_play=body["keep_guest_play"])
