from datetime import datetime
from typing import Any

from django.utils.translation import ngettext

from puzzles.core.player_hooks import MergeEffects, PlayerData
from puzzles.models.packs import PackAttempt
from puzzles.packs.stars import stars_by_key
from puzzles.players.models import Player


def _describe_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    own = stars_by_key(account)
    gained = sum(max(0, stars - own.get(key, 0)) for key, stars in stars_by_key(guest).items())
    if not gained:
        return MergeEffects()
    words = ngettext(
        "You gain %(count)s star in packs.", "You gain %(count)s stars in packs.", gained
    )
    return MergeEffects(adds=[words % {"count": gained}])


def _download(player: Player) -> dict[str, Any]:
    plays = PackAttempt.objects.filter(attempt__player=player).order_by("pk")
    return {
        "stars": [
            {"board_key": key, "stars": stars}
            for key, stars in sorted(stars_by_key(player).items())
        ],
        "pack_attempts": [
            {"attempt": attempt, "pack": slug, "board_key": key, "opened_at": opened_at}
            for attempt, slug, key, opened_at in plays.values_list(
                "attempt", "pack__slug", "attempt__puzzle__key", "opened_at"
            )
        ],
    }


# Stars follow from attempts, so they are merged and deleted with those.
PLAYER_DATA = PlayerData(describe_merge=_describe_merge, download=_download)
