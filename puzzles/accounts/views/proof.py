"""Asking again who is there. The password, a passkey or the provider will each do."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from allauth.account import app_settings
from allauth.account.internal.flows.login import get_authentication_records
from allauth.account.internal.flows.reauthentication import reauthenticate_by_password
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters

from puzzles.accounts import lifecycle, ways_in
from puzzles.accounts.forms import ConfirmingForm
from puzzles.players.models import Player
from puzzles.web.decorators import account_page
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PASSWORD

F = TypeVar("F", bound=ConfirmingForm)


def is_fresh(request: HttpRequest, player: Player) -> bool:
    """Of sign-ins, only a passkey's counts: a provider may let anyone at this browser in."""
    since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
    return any(
        record["at"] > since and (record["method"] == "mfa" or record.get("reauthenticated"))
        for record in get_authentication_records(request, player)
    )


def given(request: HttpRequest, player: Player) -> lifecycle.Proof:
    """What stands in for a password that was not sent."""
    return lifecycle.Proven.JUST_NOW if is_fresh(request, player) else ""


def guard(form: F, request: HttpRequest, player: Player) -> F:
    """The form keeps its password field only if there is a password, and a need to ask for it."""
    form.proof = given(request, player)
    form.offers_other_proof = not form.proof and ways_in.has_other_than_password(player)
    if form.proof or not player.has_usable_password():
        del form.fields["password"]
    return form


def needed_first(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the views that show or change the ways in."""

    @account_page
    @wraps(view)
    def guarded(request: HttpRequest, player: Player, **arguments: Any) -> HttpResponse:
        return view(request, player, **arguments) if is_fresh(request, player) else ask(request)

    return guarded


def ask(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        messages.info(request, gettext("Nothing was changed. Show that it is you, then try again."))
    return redirect(reverse("account_reauthenticate", query={"next": reverse("account_ways_in")}))


def point_to_other_ways(request: HttpRequest, player: Player) -> None:
    """After a new password, since anyone who knew the old one could have added a way in."""
    if ways_in.has_other_than_password(player):
        words = gettext("Your other ways to sign in still work. You can check them in Settings.")
        messages.info(request, words)


def onward(request: HttpRequest) -> HttpResponse:
    return redirect(get_next_redirect_url(request) or "account_settings")


@limited(PASSWORD)
@sensitive_post_parameters()
@account_page
def proof_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = bound(ConfirmingForm, request)
    if form.is_valid():
        with showing_refusals(form):
            lifecycle.require_password(player, form.cleaned_data["password"])
            reauthenticate_by_password(request)
            return onward(request)
    context = {
        "form": form,
        "has_passkey": ways_in.passkeys_of(player).exists(),
        "provider": ways_in.provider_name() if ways_in.is_linked(player) else "",
        "destination": get_next_redirect_url(request) or reverse("account_settings"),
    }
    return render(request, "account/proof.html", context)
