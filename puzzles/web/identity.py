"""Who a request comes from: an account, a guest or nobody yet."""

from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from puzzles.core import rows
from puzzles.players.models import Player
from puzzles.web.limits.rates import Limit
from puzzles.web.limits.table import NEW_GUEST
from puzzles.web.vanishing import note_caller

# Guests stay out of Django's auth, or allauth would turn them away from sign-up.
GUEST_KEY = "guest_id"
GUEST_COOKIE = "guest"
# In a session that must end at this time, however much it is used.
SIGN_IN_ENDS_KEY = "sign_in_ends"
# One for each pupil of a class that shares the device.
MOST_NOTES = 40


def current_account(request: HttpRequest) -> Player | None:
    return note_caller(request, request.user if isinstance(request.user, Player) else None)


def current_player(request: HttpRequest) -> Player | None:
    return current_account(request) or note_caller(request, session_guest(request))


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
    name, *_ = _guest_cookie(request)
    guest = rows.find(Player, username=name, is_guest=True) if name else None
    if guest:
        request.session[GUEST_KEY] = guest.pk
    return guest


def _guest_cookie(request: HttpRequest) -> list[str]:
    """The guest's name, then any notes."""
    return (request.get_signed_cookie(GUEST_COOKIE, None) or "").split("|")


def notes_on(request: HttpRequest, guest: Player) -> list[str]:
    """What `remember_guest` has stored with this guest. Notes outlast a sign-out."""
    name, *notes = _guest_cookie(request)
    return notes if name == guest.username else []


def remember_guest(request: HttpRequest, response: HttpResponse, note: str = "") -> None:
    """Around a sign-in, the guest is kept in a cookie as well.

    The session alone would lose them at sign-out, or if the reply with its new key never arrived.
    """
    if guest := session_guest(request):
        notes = dict.fromkeys(filter(None, [*notes_on(request, guest), note]))
        response.set_signed_cookie(
            GUEST_COOKIE,
            # The id is not used, because after a restore the same id may belong to someone else.
            "|".join([guest.username, *list(notes)[-MOST_NOTES:]]),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif GUEST_COOKIE in request.COOKIES:
        response.delete_cookie(GUEST_COOKIE, samesite="Lax")


def staff(request: HttpRequest) -> Player:
    player = cast(Player, request.user)
    note_caller(request, player)
    return player
