"""Deleting pupils. An account takes many queries, so a whole class would hold up every press."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import F

from puzzles.accounts import lifecycle
from puzzles.models.league import Membership
from puzzles.models.pupils import Pupil
from puzzles.models.races import Race, Racer
from puzzles.players.models import Player

MOST_AT_ONCE = 5


def dismiss(players: Sequence[Player], now: datetime) -> None:
    """Call it in a transaction. Names, codes and sign-ins go now; `erase_next` takes the rest."""
    if len(players) <= MOST_AT_ONCE:
        for player in players:
            lifecycle.delete_account(player, now)
        return
    Player.objects.filter(pk__in=[player.pk for player in players]).update(is_active=False)
    seats = Racer.objects.filter(player__in=players)
    Race.objects.filter(pk__in=seats.values("race")).update(version=F("version") + 1)
    seats.delete()
    Membership.objects.filter(player__in=players).delete()
    Pupil.objects.filter(player__in=players).delete()


def erase_next(now: datetime) -> bool:
    """One dismissed pupil's account and play, and whether there was one."""
    player = Player.objects.filter(is_pupil=True, is_active=False, pupil=None).first()
    if player:
        lifecycle.delete_account(player, now)
    return player is not None
