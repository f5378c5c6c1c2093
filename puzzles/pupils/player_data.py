from datetime import datetime
from typing import Any

from django.utils.translation import gettext

from puzzles.core.errors import Conflict
from puzzles.core.player_hooks import PlayerData
from puzzles.leagues import memberships
from puzzles.models.pupils import Pupil
from puzzles.players.models import Player
from puzzles.pupils import roster


def _leave_no_pupil_behind(player: Player, now: datetime) -> None:
    for league in roster.classes_of(player).held().order_by("pk"):
        others = memberships.co_owners(memberships.membership_of(player, league.pk))
        if league.pupils.exists() and not others.exists():
            detail = gettext(
                "The pupils of %(league)s would have no teacher. "
                "Add another teacher to the class, or delete the class, and then try again."
            )
            raise Conflict("last_teacher", detail % {"league": league})


def _download(player: Player) -> dict[str, Any]:
    pupil = Pupil.objects.filter(player=player).select_related("league").first()
    if pupil is None:
        return {}
    return {
        "pupil": {
            "name": pupil.name,
            "class": pupil.league.name,
            "cards_made": pupil.card_number,
            "account_offered": pupil.is_offered,
        }
    }


PLAYER_DATA = PlayerData((Pupil,), before_deletion=_leave_no_pupil_behind, download=_download)
