"""Who a request comes from: an account, a guest or nobody yet."""

from typing import cast

from django.http import HttpRequest

from puzzles.players.models import Player
from puzzles.web.limits.table import NEW_GUEST

# Guests stay out of Django's auth, or allauth would turn them away from sign-up.
GUEST_KEY = "guest_id"


def current_player(request: HttpRequest) -> Player | None:
    if isinstance(request.user, Player):
        return request.user
    return session_guest(request)


def player_or_new_guest(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None:
        NEW_GUEST.spend(request)
        player = Player.objects.create_guest()
        request.session[GUEST_KEY] = player.pk
    elif request.session.session_key:
        # Saving renews the cookie, so someone who keeps playing never loses their streak.
        request.session.modified = True
    return player


def session_guest(request: HttpRequest) -> Player | None:
    guest_id = request.session.get(GUEST_KEY)
    if guest_id is None:
        return None
    try:
        return Player.objects.get(pk=guest_id, is_guest=True)
    except Player.DoesNotExist:
        return None


def staff(request: HttpRequest) -> Player:
    return cast(Player, request.user)
