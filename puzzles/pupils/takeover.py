"""A pupil makes an offered account their own."""

from django.db import transaction
from django.utils.translation import gettext

from puzzles.accounts import lifecycle
from puzzles.core import locks
from puzzles.core.errors import Withheld
from puzzles.models.pupils import Pupil
from puzzles.players.models import Player
from puzzles.pupils import allowed
from puzzles.races import nicknames


def take(player: Player, name: str, password: str) -> None:
    """It keeps its play, stays in the class, and is anonymous until its owner says otherwise."""
    _offer_to(player)
    allowed.require_handover()
    owner = Player.objects.get(pk=player.pk)
    lifecycle.choose_password(owner, password)
    with transaction.atomic():
        locks.lock_player(owner)
        pupil = _offer_to(owner)
        lifecycle.rename(owner, name)
        nicknames.rename_in_league(owner, pupil.league, owner.username)
        pupil.delete()
        owner.is_pupil = False
        owner.save(update_fields=["is_pupil", "password"])


def _offer_to(player: Player) -> Pupil:
    if pupil := Pupil.objects.filter(player=player.pk, is_offered=True).first():
        return pupil
    raise Withheld("not_offered", gettext("Your teacher has not handed this account over."))
