from datetime import datetime
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import F
from django.utils.translation import gettext

from puzzles.core import bulk
from puzzles.core.player_hooks import MergeEffects, PlayerData
from puzzles.models.training import Encounter, PlayerRating
from puzzles.players.models import Player
from puzzles.training import dealing, ratings, record


def _merge(guest: Player, account: Player, now: datetime) -> None:
    """One of them keeps their rating and open board. The other's boards become practice."""
    if _keeps_its_own(guest, account):
        kept, other = account, guest
    else:
        kept, other = guest, account
        PlayerRating.objects.filter(player=guest).update(player=account)
    dealing.set_aside(other.encounters.all())
    other.encounters.filter(board__in=kept.encounters.values("board")).delete()
    guest.encounters.update(player=account)


def _keeps_its_own(guest: Player, account: Player) -> bool:
    if PlayerRating.objects.filter(player=account).exists():
        return True
    if PlayerRating.objects.filter(player=guest).exists():
        return False
    # Neither has a result. A board with no press and no help gives way to the guest's.
    attempt = dealing.unfinished(account)
    is_touched = attempt is not None and bool(attempt.presses or attempt.assisted)
    return is_touched or dealing.unfinished(guest) is None


def _describe_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    brought, own = record.standing_of(guest, now), record.standing_of(account, now)
    if not brought.played:
        return MergeEffects()
    if not own.played:
        return MergeEffects(
            adds=[
                gettext("The training rating of %(rating)s becomes yours.")
                % {"rating": intcomma(brought.rating)}
            ]
        )
    return MergeEffects(
        costs=[
            gettext(
                "The training rating of %(brought)s earned here is lost. "
                "You keep your own, %(own)s."
            )
            % {"brought": intcomma(brought.rating), "own": intcomma(own.rating)}
        ]
    )


def _download(player: Player) -> dict[str, Any]:
    fields = ("rating", "deviation", "volatility", "played", "ease", "rated_at")
    boards = player.encounters.order_by("pk").values(
        "attempt",
        "outcome",
        "rating_before",
        "rating_after",
        "rated_at",
        technique=F("board__technique"),
    )
    return {
        "rating": PlayerRating.objects.filter(player=player).values(*fields).first(),
        "training": bulk.in_batches(boards),
    }


PLAYER_DATA = PlayerData(
    (PlayerRating, Encounter),
    attempt_ended=ratings.count_result,
    merge_guest=_merge,
    describe_merge=_describe_merge,
    download=_download,
)
