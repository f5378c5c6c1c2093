"""Who a request comes from: an account, a guest or nobody yet."""

from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from puzzles.core import locks, rows
from puzzles.players.models import Player
from puzzles.web.limits.rates import Limit
from puzzles.web.limits.table import NEW_GUEST

# Guests stay out of Django's auth, or allauth would turn them away from sign-up.
GUEST_KEY = "guest_id"
GUEST_COOKIE = "guest"
_GUEST_FOUND = "tokenflip.guest_found"


def current_account(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def current_player(request: HttpRequest) -> Player | None:
    player = current_account(request) or session_guest(request)
    if player and player.is_guest:
        request.META[_GUEST_FOUND] = player.pk
    return player


def caller_has_vanished(request: HttpRequest) -> bool:
    """Whether a merge or a deletion has removed the player since this request found them."""
    account = current_account(request)
    player_id = account.pk if account else request.META.get(_GUEST_FOUND)
    return player_id is not None and locks.has_vanished(player_id)


def player_or_new_guest(request: HttpRequest, limit: Limit = NEW_GUEST) -> Player:
    player = current_player(request)
    if player is None:
        limit.spend(request)
        player = Player.objects.create_guest()
        request.session[GUEST_KEY] = player.pk
    elif request.session.session_key:
        # Saving renews the cookie, so someone who keeps playing never loses their streak.
        request.session.modified = True
    return player


def session_guest(request: HttpRequest) -> Player | None:
    if guest_id := request.session.get(GUEST_KEY):
        return rows.find(Player, id=guest_id, is_guest=True, is_active=True)
    name = request.get_signed_cookie(GUEST_COOKIE, None)
    guest = rows.find(Player, username=name, is_guest=True) if name else None
    if guest:
        request.session[GUEST_KEY] = guest.pk
    return guest


def remember_guest(request: HttpRequest, response: HttpResponse) -> None:
    """Around a sign-in, the guest is kept in a cookie as well.

    The session alone would lose them at sign-out, or if the reply with its new key never arrived.
    """
    if guest := session_guest(request):
        response.set_signed_cookie(
            GUEST_COOKIE,
            # The id is not used, because after a restore the same id may belong to someone else.
            guest.username,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif GUEST_COOKIE in request.COOKIES:
        response.delete_cookie(GUEST_COOKIE, samesite="Lax")


def staff(request: HttpRequest) -> Player:
    return cast(Player, request.user)
