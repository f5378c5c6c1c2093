"""A player's own account. Whatever could lock its owner out asks who is there."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.accounts import addresses, forms, lifecycle, personal_data, tokens, ways_in
from puzzles.accounts.views import confirming, proof
from puzzles.core import anonymity
from puzzles.core.errors import Missing
from puzzles.players.models import Player
from puzzles.web import long_files
from puzzles.web.decorators import account_page
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import session_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, DOWNLOAD, PASSWORD


@limited(CHANGE)
@account_page
def settings_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = bound(forms.NameForm, request, name=player.username)
    if form.is_valid():
        with showing_refusals(form):
            lifecycle.rename(player, form.cleaned_data["name"])
            words = gettext("Your name is now %(name)s. Use it to sign in.")
            return _done(request, words % {"name": player})
    context = {"form": form, "tokens": player.api_tokens.count(), "mail": settings.MAIL_ENABLED}
    context |= {
        "asks_to_confirm": confirming.is_wanted(player),
        "can_reset": addresses.can_reset(player),
        "provider": ways_in.provider_name(),
        "has_guest": session_guest(request) is not None,
    }
    return render(request, "account/settings.html", context)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@account_page
def change_anonymity(request: HttpRequest, player: Player) -> HttpResponse:
    choice = request.POST.get("anonymous")
    if choice not in ("yes", "no"):
        # A sign-in returns here, if the session had ended when the button was pressed.
        messages.info(
            request, gettext("Nothing was changed. Press the button under Anonymity to do it now.")
        )
        return redirect("account_settings")
    anonymity.choose(player, choice == "yes")
    if player.stays_anonymous:
        return _done(request, gettext("You are now anonymous outside your leagues."))
    return _done(request, gettext("Your name, profile and ranked solves are now public."))


@limited(PASSWORD)
@sensitive_post_parameters()
@account_page
def email_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = proof.guard(bound(forms.EmailForm, request, email=player.email), request, player)
    if form.is_valid():
        with showing_refusals(form):
            if confirming.change_address(request, player, **form.cleaned_data):
                confirming.say_link_is_sent(request, player)
                return redirect("account_settings")
            if player.email:
                return _done(request, gettext("Your email address is saved."))
            return _done(request, gettext("Your email address is removed."))
    return render(request, "account/email.html", {"form": form, "mail": settings.MAIL_ENABLED})


@limited(PASSWORD)
@sensitive_post_parameters()
@account_page
def password_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = proof.guard(bound(forms.PasswordForm, request), request, player)
    if form.is_valid():
        with showing_refusals(form):
            lifecycle.change_password(player, **form.cleaned_data)
            update_session_auth_hash(request, player)
            response = _done(request, gettext("Your new password is saved."))
            proof.point_to_other_ways(request, player)
            return response
    return render(request, "account/password.html", {"form": form})


@limited(PASSWORD)
@sensitive_post_parameters()
@account_page
def tokens_page(request: HttpRequest, player: Player) -> HttpResponse:
    form, secret = proof.guard(bound(forms.TokenForm, request), request, player), None
    if form.is_valid():
        with showing_refusals(form):
            # Shown in this answer, since a redirect would have to store it somewhere.
            _, secret = tokens.create(player, now=timezone.now(), **form.cleaned_data)
            form = proof.guard(forms.TokenForm(), request, player)
    return _show_tokens(request, player, form, secret, status=201 if secret else 200)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@account_page
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    if request.method != "POST":
        # A sign-in returns here, if the session had ended when Revoke was pressed.
        messages.info(request, gettext("Nothing was revoked. Press Revoke to do it now."))
        return redirect("account_tokens")
    try:
        tokens.revoke(player, token_id)
    except Missing:
        messages.info(request, gettext("That token is not among yours. It may be revoked already."))
        form = proof.guard(forms.TokenForm(), request, player)
        return _show_tokens(request, player, form, status=404)
    messages.success(request, gettext("The token is revoked."))
    return redirect("account_tokens")


@limited(reads=DOWNLOAD)
@require_safe
@account_page
def data_file(request: HttpRequest, player: Player) -> Any:
    data = personal_data.collect(player, timezone.now())
    pieces = personal_data.as_json(data, DjangoJSONEncoder(ensure_ascii=False))
    response = long_files.response_of(pieces, "application/json")
    response["Content-Disposition"] = 'attachment; filename="token-flip-data.json"'
    return response


@limited(PASSWORD)
@sensitive_post_parameters()
@account_page
def delete_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = proof.guard(bound(forms.ConfirmingForm, request), request, player)
    if form.is_valid():
        with showing_refusals(form):
            lifecycle.require_password(player, form.cleaned_data["password"])
            lifecycle.delete_account(player, timezone.now())
            logout(request)
            messages.success(
                request, gettext("Your account and everything you played are deleted.")
            )
            return redirect("today")
    owned = player.memberships.filter(is_owner=True).select_related("league")
    return render(request, "account/delete.html", {"form": form, "owned": owned})


def _show_tokens(
    request: HttpRequest,
    player: Player,
    form: forms.TokenForm,
    secret: str | None = None,
    *,
    status: int,
) -> HttpResponse:
    context = {
        "form": form,
        "secret": secret,
        "tokens": player.api_tokens.all(),
        "limit": tokens.MAX_TOKENS,
    }
    return render(request, "account/tokens.html", context, status=status)


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("account_settings")
