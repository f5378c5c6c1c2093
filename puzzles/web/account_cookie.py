"""Tells the site's scripts, even offline, whose browser this is, so that they keep nobody else's.

The cookies grant nothing. js/shared-device.js reads them.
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
# Its value after an account has left on purpose. A sign-in that expires just removes the cookie.
SIGNED_OUT = "signed-out"
DELETED = "deleted"
# Has the scripts keep nothing of this account once it has gone, apart from unsent play.
PUPIL_PREFIX = "pupil-"
ANSWER_COOKIE = "guest_play"
_HAS_SIGNED_OUT = "tokenflip.has_signed_out"
_GUEST_ANSWER = "tokenflip.guest_answer"


def mark_of(player: object) -> str:
    """Stands for an account, and names nobody. It is empty for a guest or a visitor."""
    if not isinstance(player, Player) or player.is_guest:
        return ""
    # With the date, because a site restored from an earlier backup gives the id to someone else.
    whose = f"{player.pk} {player.date_joined:%F %T}"
    mark = salted_hmac(ACCOUNT_COOKIE, whose, algorithm="sha256").hexdigest()[:16]
    return PUPIL_PREFIX + mark if player.is_pupil else mark


def note_guest_answer(request: HttpRequest, *, is_mine: bool) -> None:
    """Have the guest's play that still waits in the browser follow the account's answer."""
    request.META[_GUEST_ANSWER] = "mine" if is_mine else "not-mine"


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
            route = request.resolver_match
            due = DELETED if route and route.url_name == "account_delete" else SIGNED_OUT
        elif _knows_who(request, response):
            # The script removes these two values, once it has acted on them.
            due = mark_of(request.user) or (held if held in (SIGNED_OUT, DELETED) else "")
        else:
            return response
        if due != held:
            _set_cookie(response, ACCOUNT_COOKIE, due)
        if answer := request.META.get(_GUEST_ANSWER):
            _set_cookie(response, ANSWER_COOKIE, f"{answer}:{due}:{request.user.pk}")
        return response


def _set_cookie(response: HttpResponse, name: str, value: str) -> None:
    # A pupil's ends with the browser, as their sign-in does.
    max_age = None if PUPIL_PREFIX in value else settings.SESSION_COOKIE_AGE
    response.set_cookie(
        name,
        value,
        max_age=max_age if value else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


def _knows_who(request: HttpRequest, response: HttpResponse) -> bool:
    """Only a page that has already looked. The API's caller may be a token's owner."""
    return (
        request.session.accessed
        and response.status_code < 500
        and not request.path.startswith("/api/")
    )
