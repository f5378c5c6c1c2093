"""Everything that the site holds about one player, as JSON-ready values."""

from datetime import datetime
from typing import Any

from puzzles.core import player_hooks
from puzzles.players.models import Player


def collect(player: Player, now: datetime) -> dict[str, Any]:
    data: dict[str, Any] = {"exported_at": now}
    for feature in player_hooks.registered():
        if feature.download:
            data |= feature.download(player)
    return data
