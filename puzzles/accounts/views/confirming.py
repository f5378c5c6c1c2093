"""Asking for a link that confirms an email address, and opening it."""

from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from puzzles.accounts import addresses, lifecycle, outgoing_mail, tasks
from puzzles.core.queueing import wake
from puzzles.players.models import Player
from puzzles.web.decorators import account_page
from puzzles.web.identity import current_account
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, CONFIRMATION


def is_wanted(player: Player) -> bool:
    return bool(settings.MAIL_ENABLED and player.email and not addresses.is_confirmed(player))


def send_link(request: HttpRequest, player: Player) -> bool:
    """Have the worker mail a link, if there is an address to confirm and a way to send mail."""
    if not is_wanted(player):
        return False
    outgoing_mail.request_confirmation(player, request.build_absolute_uri("/"), timezone.now())
    wake(tasks.send_mail)
    return True


def change_address(
    request: HttpRequest, player: Player, email: str, password: lifecycle.Proof
) -> bool:
    """Says whether a link is sent. It is limited, since it mails whomever the player names."""
    if email and settings.MAIL_ENABLED:
        CONFIRMATION.spend(request)
    lifecycle.change_email(player, email, password)
    return send_link(request, player)


def say_link_is_sent(request: HttpRequest, player: Player) -> None:
    words = gettext("A link is on its way to %(email)s. Open it to confirm the address.")
    messages.info(request, words % {"email": player.email})


@limited(CONFIRMATION)
@require_POST
@account_page
def send_link_again(request: HttpRequest, player: Player) -> HttpResponse:
    if send_link(request, player):
        say_link_is_sent(request, player)
    return redirect("account_settings")


@limited(CHANGE)
@method_decorator(never_cache, name="dispatch")
class ConfirmView(LoginRequiredMixin, allauth_views.ConfirmEmailView):  # type: ignore[misc]
    """Only the account itself can confirm, or whoever got a mistyped address's mail could."""

    def get_object(self, queryset: Any = None) -> Any:
        confirmation, account = super().get_object(), current_account(self.request)
        address = confirmation.email_address
        if not account or (address.user_id, address.email) != (account.pk, account.email.lower()):
            raise Http404
        return confirmation

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            # A double tap. The page says how things stand.
            return redirect(self.request.path)

    def get_context_data(self, **context: Any) -> Any:
        account = current_account(self.request)
        is_confirmed = account is not None and addresses.is_confirmed(account)
        return super().get_context_data(is_confirmed=is_confirmed, **context)

    def get_redirect_url(self) -> str:
        return reverse("account_settings")
