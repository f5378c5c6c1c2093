"""Everything that the site holds about one player, as JSON-ready values."""

from datetime import datetime
from typing import Any

from puzzles.core import parts
from puzzles.players.models import Player


def collect(player: Player, now: datetime) -> dict[str, Any]:
    data: dict[str, Any] = {"exported_at": now}
    for part in parts.registered():
        if part.download:
            data |= part.download(player)
    return data
