from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry

from puzzles.accounts import addresses, ways_in
from puzzles.core.player_hooks import PlayerData
from puzzles.models.token import ApiToken
from puzzles.players.models import Player


def _keep_history(player: Player, now: datetime) -> None:
    """The admin's history would go with its author, so a nameless stand-in keeps it."""
    if (changes := LogEntry.objects.filter(user=player)).exists():
        changes.update(user=Player.objects.create_guest())


def _download(player: Player) -> dict[str, Any]:
    return {
        "account": {
            "name": player.username,
            "email": player.email,
            "email_confirmed": addresses.is_confirmed(player),
            "joined_at": player.date_joined,
            "last_signed_in_at": player.last_login,
            "last_played_at": player.last_played_at,
            "roles": sorted(player.groups.values_list("name", flat=True)),
            "anonymous": player.stays_anonymous,
            "hidden": player.is_hidden,
            "hidden_reason": player.hidden_reason,
        },
        # Without what was changed, which may name another player.
        "admin_changes": [
            {
                "at": change.action_time,
                "action": change.get_action_flag_display(),
                "kind": change.content_type.model if change.content_type else None,
            }
            for change in LogEntry.objects.filter(user=player).select_related("content_type")
        ],
        "passkeys": [
            {
                "name": key.data["name"],
                "created_at": key.created_at,
                "last_used_at": key.last_used_at,
            }
            for key in ways_in.passkeys_of(player)
        ],
        "provider_links": [
            {"identity": link.uid, "linked_at": link.date_joined, "last_used_at": link.last_login}
            for link in SocialAccount.objects.filter(user=player)
        ],
        "tokens": list(
            player.api_tokens.values("id", "name", "ending", "created_at", "last_used_at")
        ),
    }


PLAYER_DATA = PlayerData(
    (ApiToken, Authenticator, EmailAddress, LogEntry, SocialAccount),
    before_deletion=_keep_history,
    download=_download,
)
