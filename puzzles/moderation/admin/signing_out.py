"""After a lost device: a superuser signs an account out, and takes a way in off it."""

from django import forms
from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest

from puzzles.accounts import lifecycle, ways_in
from puzzles.core.errors import Conflict
from puzzles.players.models import Player
from puzzles.web.identity import staff


class SignOutForm(forms.Form):
    way = forms.ChoiceField(choices=[("passkey", ""), ("provider", "")], required=False)
    passkey = forms.IntegerField(required=False)


def sign_out(request: HttpRequest, player: Player) -> None:
    form = SignOutForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Nothing was changed. That is not a passkey or the provider.")
        return
    try:
        with transaction.atomic():
            done = _remove(player, **form.cleaned_data) + "Signed out everywhere."
            lifecycle.sign_out_everywhere(player)
            LogEntry.objects.log_actions(staff(request).pk, [player], CHANGE, done)
    except Conflict:
        messages.error(request, "That is the account’s only way in. Set a password first.")
        return
    if player == request.user:
        update_session_auth_hash(request, player)
    messages.success(request, done)


def _remove(player: Player, way: str, passkey: int | None) -> str:
    if way == "passkey":
        ways_in.remove_passkey(player, passkey or 0)
        return "Removed a passkey. "
    if way == "provider":
        ways_in.unlink(player)
        return "Removed the link to the provider. "
    return ""
