"""Tells the site's scripts, even offline, whose browser this is, so that they keep nobody else's.

The cookie grants nothing. js/offline/kept.js reads it.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from puzzles.players.models import Player

ACCOUNT_COOKIE = "account"
# Unlike a sign-in that has expired, this asks for unsent presses to go as well.
SIGNED_OUT = "signed-out"
_HAS_SIGNED_OUT = "tokenflip.has_signed_out"


def mark_of(player: object) -> str:
    """Stands for an account, and names nobody. It is empty for a guest or a visitor."""
    if not isinstance(player, Player) or player.is_guest:
        return ""
    # With the date, because a site restored from an earlier backup gives the id to someone else.
    whose = f"{player.pk} {player.date_joined:%F %T}"
    return salted_hmac(ACCOUNT_COOKIE, whose, algorithm="sha256").hexdigest()[:16]


@receiver(user_logged_out)
def _note_sign_out(request: HttpRequest, **_: Any) -> None:
    request.META[_HAS_SIGNED_OUT] = True


class AccountCookieMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        held = request.COOKIES.get(ACCOUNT_COOKIE, "")
        if _HAS_SIGNED_OUT in request.META:
            due = SIGNED_OUT
        elif _knows_who(request, response):
            # The script removes SIGNED_OUT, once it has acted on it.
            due = mark_of(request.user) or (held if held == SIGNED_OUT else "")
        else:
            return response
        if due != held:
            response.set_cookie(
                ACCOUNT_COOKIE,
                due,
                max_age=settings.SESSION_COOKIE_AGE if due else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response


def _knows_who(request: HttpRequest, response: HttpResponse) -> bool:
    """Only a page that has already looked. The API's caller may be a token's owner."""
    return (
        request.session.accessed
        and response.status_code < 500
        and not request.path.startswith("/api/")
    )
