from datetime import datetime

from puzzles.core.player_hooks import PlayerData
from puzzles.moderation import superusers
from puzzles.players.models import Player


def _keep_a_superuser(player: Player, now: datetime) -> None:
    superusers.require_one_besides([player.pk])


PLAYER_DATA = PlayerData(before_deletion=_keep_a_superuser)
