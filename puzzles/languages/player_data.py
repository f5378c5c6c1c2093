from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.players.models import Player


def _download(player: Player) -> dict[str, Any]:
    return {"language": {"chosen": player.language, "last_read": player.last_language}}


PLAYER_DATA = PlayerData(download=_download)
