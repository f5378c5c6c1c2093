"""Noticing that a merge or a deletion has removed the caller while their request ran."""

from django.http import HttpRequest

from puzzles.core import locks
from puzzles.players.models import Player

_CALLER = "tokenflip.caller"
_CALLER_ID = "tokenflip.caller_id"


def note_caller(request: HttpRequest, player: Player | None) -> Player | None:
    if player:
        # Deleting a player clears their id.
        request.META[_CALLER], request.META[_CALLER_ID] = player, player.pk
    return player


def caller_of(request: HttpRequest) -> Player | None:
    """The player, if the request has looked them up."""
    player: Player | None = request.META.get(_CALLER)
    return player


def caller_has_vanished(request: HttpRequest) -> bool:
    """It asks nothing of the database for a request that never looked its player up."""
    player_id = request.META.get(_CALLER_ID)
    return player_id is not None and locks.has_vanished(player_id)
