"""Asking someone who has signed in whether the play on this browser is theirs."""

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from puzzles.accounts import guest_preview
from puzzles.accounts.views import guest_choice
from puzzles.players.models import Player
from puzzles.web.decorators import account_page
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@account_page
def guest_play_page(request: HttpRequest, account: Player) -> HttpResponse:
    onward = redirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
    choice = request.POST.get("choice")
    if choice == "reconsider":
        guest_choice.ask(request)
        return redirect(request.get_full_path())
    guest = guest_choice.guest_in_question(request)
    if guest is None:
        return onward
    if choice == "leave":
        guest_choice.answer(request, guest, account, keep=False)
        messages.success(request, gettext("Your account is unchanged."))
        return onward
    effects = guest_preview.effects_of_merge(guest, account, timezone.now())
    if not (effects.adds or effects.costs):
        # Nobody has said that it is theirs, so play that waits in the browser is not claimed.
        guest_choice.add(request, guest, account)
        return onward
    # The account may have played elsewhere, or the day changed, since the page was drawn.
    if choice == "keep" and set(effects.costs) <= set(request.POST.getlist("cost")):
        guest_choice.answer(request, guest, account, keep=True)
        messages.success(request, gettext("The guest’s play is now part of your account."))
        return onward
    context = {
        "effects": effects,
        "has_changed": choice == "keep",
        "suggests_adding": not (effects.costs or guest_choice.was_left_out(request, guest)),
    }
    return render(request, "account/guest_play.html", context)
