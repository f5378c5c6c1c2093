from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.leagues import memberships
from puzzles.models.chat import Webhook
from puzzles.models.league import Membership
from puzzles.players.models import Player


def _download(player: Player) -> dict[str, Any]:
    stays = player.memberships.select_related("league").order_by("joined_at", "pk")
    agreed = set(Webhook.objects.filter(consents__player=player).values_list("consents", flat=True))
    return {
        "leagues": [
            {
                "name": stay.league_name_at_leaving or stay.league.name,
                "owner": stay.is_owner,
                "joined_at": stay.joined_at,
                "left_at": stay.left_at,
                "agreed_to_be_named_in_chat": stay.pk in agreed,
            }
            for stay in stays
        ]
    }


PLAYER_DATA = PlayerData((Membership,), before_deletion=memberships.leave_all, download=_download)
