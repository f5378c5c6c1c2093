from datetime import datetime

from django.utils.translation import ngettext

from puzzles.core.player_hooks import MergeEffects, PlayerData
from puzzles.players.models import Player
from puzzles.rush import bests
from puzzles.rush.starting import rushes_of


def _describe_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    if not (count := rushes_of(guest).count()):
        return MergeEffects()
    adds = [ngettext("%d Rush is added.", "%d Rushes are added.", count) % count]
    best = bests.of(guest, now).ever or 0
    if best > (bests.of(account, now).ever or 0):
        adds.append(f"Your best Rush becomes {best}.")
    return MergeEffects(adds=adds)


PLAYER_DATA = PlayerData(describe_merge=_describe_merge)
