"""Only accounts send boards, so a guest has none to merge. An accepted puzzle outlives its
submission, and then has no credit."""

from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.models.submissions import Submission
from puzzles.players.models import Player
from puzzles.submissions import following


def _download(player: Player) -> dict[str, Any]:
    return {"submissions": [following.describe(one) for one in following.sent_by(player)]}


PLAYER_DATA = PlayerData((Submission,), download=_download)
