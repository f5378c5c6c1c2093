"""The page that lists an account's ways in, and removes them."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from puzzles.accounts import ways_in
from puzzles.accounts.forms import PasskeyForm, RemovalForm
from puzzles.accounts.views import proof
from puzzles.players.models import Player
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
@proof.needed_first
def ways_in_page(request: HttpRequest, player: Player) -> HttpResponse:
    removal = bound(RemovalForm, request)
    if removal.is_valid():
        with showing_refusals(removal):
            messages.success(request, _remove(player, **removal.cleaned_data))
            update_session_auth_hash(request, player)
            return redirect("account_ways_in")
        player.refresh_from_db(fields=["password", "sign_outs"])
    context = {
        "refusals": removal.non_field_errors(),
        "form": PasskeyForm(),
        "passkeys": ways_in.passkeys_of(player),
        "provider": ways_in.provider_name(),
        "is_linked": ways_in.is_linked(player),
        "can_remove": ways_in.count(player) > 1,
    }
    return render(request, "account/ways_in.html", context)


def _remove(player: Player, way: str, passkey: int | None) -> str:
    if way == "password":
        ways_in.remove_password(player)
        return gettext("Your password is removed.")
    if way == "provider":
        ways_in.unlink(player)
        return gettext("The link is removed.")
    ways_in.remove_passkey(player, passkey or 0)
    return gettext("The passkey is removed. You can delete it from your device too.")
