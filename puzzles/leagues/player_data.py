from datetime import date
from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.leagues import memberships
from puzzles.models.chat import Webhook
from puzzles.models.league import JoinRequest, Membership, Team
from puzzles.players.models import Player


def _download(player: Player) -> dict[str, Any]:
    stays = player.memberships.select_related("league").order_by("joined_at", "pk")
    agreed = set(Webhook.objects.filter(consents__player=player).values_list("consents", flat=True))
    teams = Team.objects.filter(league__in=stays.values("league")).in_bulk()
    asked = (
        JoinRequest.objects.filter(player=player).select_related("league", "team").order_by("pk")
    )
    return {
        "leagues": [
            {
                "name": stay.league_name_at_leaving or stay.league.name,
                "kind": stay.league.kind,
                "owner": stay.is_owner,
                "joined_at": stay.joined_at,
                "left_at": stay.left_at,
                "agreed_to_be_named_in_chat": stay.pk in agreed,
                "teams": {
                    day: teams[pk].name_on(date.fromisoformat(day)) if pk else None
                    for day, pk in stay.team_from.items()
                },
            }
            for stay in stays
        ],
        "requests_to_join": [
            {
                "name": each.league.name,
                "asked_at": each.asked_at,
                "declined": each.is_declined,
                "team": each.team.name_on(date.max) if each.team else None,
            }
            for each in asked
        ],
    }


PLAYER_DATA = PlayerData(
    (Membership, JoinRequest), before_deletion=memberships.leave_all, download=_download
)
