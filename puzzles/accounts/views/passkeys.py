"""Signing up, signing in and showing who is there with a passkey, and adding one.

js/passkeys.js posts each form twice: for the challenge, then with the device's answer.
allauth's WebAuthn code loads fido2, which is large, so each view imports it on first use.
"""

from typing import Any

from allauth.account.internal.flows.login import record_authentication
from allauth.account.models import Login
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.accounts import ways_in
from puzzles.accounts.allauth_forms import PasskeySignupForm
from puzzles.accounts.views import proof, sign_in
from puzzles.core.errors import RuleError, Vanished
from puzzles.core.labels import clean_label
from puzzles.players.models import Player
from puzzles.web.decorators import account_page
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, SIGN_UP

_RESERVED_ID = "passkey_player_id"


@limited(CHANGE)
class SignupView(sign_in.SignupView):
    """allauth's own demands a confirmed address, and makes the account before the passkey."""

    template_name = "account/signup_passkey.html"

    def get_form_class(self) -> Any:
        return PasskeySignupForm

    def closed(self) -> HttpResponse:
        return _back_to("account_signup", self.request)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        from allauth.mfa.webauthn.internal import auth  # noqa: PLC0415

        if not _wants_challenge(request):
            return super().post(request, *args, **kwargs)
        form = self.get_form()
        if not form.is_valid():
            # The script then sends the form as it is, and the page shows what is wrong.
            return JsonResponse({})
        if _RESERVED_ID not in request.session:
            request.session[_RESERVED_ID] = ways_in.reserve_player_id()
        player = Player(pk=request.session[_RESERVED_ID], username=form.cleaned_data["username"])
        return JsonResponse(auth.begin_registration(player, passwordless=True))

    def form_valid(self, form: Any) -> Any:
        form.player_id = self.request.session.get(_RESERVED_ID)
        form.credential = form.player_id and _new_credential(
            self.request, Player(pk=form.player_id)
        )
        if not form.credential:
            form.add_error(None, gettext("The passkey was not saved. Please try again."))
            return self.form_invalid(form)
        SIGN_UP.spend(self.request)
        response = super().form_valid(form)
        if self.request.user.is_authenticated:
            self.request.session.pop(_RESERVED_ID, None)
            record_authentication(self.request, self.user, "mfa")
        return response


@limited(CHANGE)
@require_POST
def sign_in_with_one(request: HttpRequest) -> Any:
    from allauth.mfa.webauthn.forms import LoginWebAuthnForm  # noqa: PLC0415
    from allauth.mfa.webauthn.internal import auth, flows  # noqa: PLC0415

    if request.user.is_authenticated:
        return redirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
    if _wants_challenge(request):
        return JsonResponse(auth.begin_authentication())
    if not (passkey := _verified(LoginWebAuthnForm(request.POST))):
        return _refuse(request, "account_login")
    return flows.perform_passwordless_login(request, passkey, Login(user=passkey.user))


@limited(CHANGE)
@require_POST
@account_page
def prove(request: HttpRequest, player: Player) -> HttpResponse:
    from allauth.mfa.webauthn.forms import ReauthenticateWebAuthnForm  # noqa: PLC0415
    from allauth.mfa.webauthn.internal import auth, flows  # noqa: PLC0415

    if _wants_challenge(request):
        return JsonResponse(auth.begin_authentication(player))
    if not (passkey := _verified(ReauthenticateWebAuthnForm(request.POST, user=player))):
        return _refuse(request, "account_reauthenticate")
    flows.reauthenticate(request, passkey)
    return proof.onward(request)


@limited(CHANGE)
@require_POST
@proof.needed_first
def add(request: HttpRequest, player: Player) -> HttpResponse:
    from allauth.mfa.webauthn.internal import auth  # noqa: PLC0415

    try:
        # Before the challenge too, so that no device keeps a passkey that the site refuses.
        ways_in.require_room_for_passkey(player)
        name = request.POST.get("name", "").strip()
        name = name and clean_label(name, ways_in.MAX_PASSKEY_NAME_LENGTH)
        if _wants_challenge(request):
            return JsonResponse(auth.begin_registration(player, passwordless=True))
        if credential := _new_credential(request, player):
            ways_in.add_passkey(player, credential, name)
            messages.success(request, gettext("Your passkey is saved."))
        else:
            messages.error(request, gettext("The passkey was not saved. Please try again."))
    except Vanished:
        raise
    except RuleError as refusal:
        if _wants_challenge(request):
            return JsonResponse({})
        messages.error(request, refusal.detail)
    return redirect("account_ways_in")


def _wants_challenge(request: HttpRequest) -> bool:
    return "challenge" in request.POST


def _new_credential(request: HttpRequest, player: Player) -> Any:
    from allauth.mfa.webauthn.forms import SignupWebAuthnForm  # noqa: PLC0415

    return _verified(SignupWebAuthnForm(request.POST, user=player))


def _verified(form: forms.Form) -> Any:
    """The form's credential or passkey, if it answers this session's challenge."""
    try:
        return form.cleaned_data["credential"] if form.is_valid() else None
    # allauth lets these through from fido2, for JSON of the wrong shape.
    except (AttributeError, LookupError, TypeError, ValueError):
        return None


def _refuse(request: HttpRequest, page: str) -> HttpResponse:
    words = gettext("That passkey did not work here. It may have been removed. Please try again.")
    messages.error(request, words)
    return _back_to(page, request)


def _back_to(page: str, request: HttpRequest) -> HttpResponse:
    return redirect(passthrough_next_redirect_url(request, reverse(page), "next"))
