from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from puzzles.core.player_hooks import PlayerData
from puzzles.models.reminders import Reminder
from puzzles.players.models import Player


def _merge(guest: Player, account: Player, now: datetime) -> None:
    Reminder.objects.filter(player=guest).update(
        player=account, sign_in=account.get_session_auth_hash()
    )


def _download(player: Player) -> dict[str, Any]:
    return {
        "reminders": [
            {
                "hour": reminder.hour,
                "time_zone": reminder.time_zone,
                # The rest of the address is a secret, as are the keys.
                "push_service": urlsplit(reminder.endpoint).hostname,
                "asked_at": reminder.asked_at,
                "last_sent_at": reminder.sent_at,
                "sent_since_visit": reminder.sent_since_visit,
            }
            for reminder in Reminder.objects.filter(player=player).order_by("asked_at")
        ]
    }


PLAYER_DATA = PlayerData((Reminder,), merge_guest=_merge, download=_download)
