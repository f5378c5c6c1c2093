from datetime import datetime

from django.utils.translation import gettext, ngettext

from puzzles.core.player_hooks import MergeEffects, PlayerData
from puzzles.players.models import Player
from puzzles.rush import bests
from puzzles.rush.starting import rushes_of


def _describe_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    if not (count := rushes_of(guest).count()):
        return MergeEffects()
    adds = [
        ngettext("%(count)s Rush is added.", "%(count)s Rushes are added.", count)
        % {"count": count}
    ]
    best = bests.of(guest, now).ever or 0
    if best > (bests.of(account, now).ever or 0):
        adds.append(gettext("Your best Rush becomes %(score)s.") % {"score": best})
    return MergeEffects(adds=adds)


PLAYER_DATA = PlayerData(describe_merge=_describe_merge)
