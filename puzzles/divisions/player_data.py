from datetime import datetime
from typing import Any

from puzzles.core.player_hooks import PlayerData
from puzzles.divisions import members, seating
from puzzles.models import Attempt
from puzzles.models.divisions import PlayerTier, Seat
from puzzles.players.models import Player


def _seat_solver(attempt: Attempt, now: datetime) -> None:
    if attempt.on_time and attempt.is_solved:
        seating.seat_if_earned(attempt.player_id, now)


def _seat_account(guest: Player, account: Player, now: datetime) -> None:
    seating.seat_if_earned(account.pk, now)


def _download(player: Player) -> dict[str, Any]:
    record = members.record_of(player)
    seats = Seat.objects.filter(player=player).order_by("monday")
    return {
        "divisions": {
            "tier": record.tier,
            "opted_out": record.opted_out,
            "weeks": list(seats.values("monday", "tier", "joined_late", "tier_after")),
        }
    }


PLAYER_DATA = PlayerData(
    (PlayerTier, Seat),
    attempt_ended=_seat_solver,
    merge_guest=_seat_account,
    before_deletion=seating.release_seats,
    download=_download,
)
