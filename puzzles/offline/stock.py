"""Boards for a browser to keep. Nothing is stored until one has been played."""

from datetime import datetime, timedelta
from typing import TypedDict
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy

from puzzles.core import locks
from puzzles.core.errors import Conflict
from puzzles.models import Attempt, Puzzle
from puzzles.play import attempts, practice
from puzzles.players.models import Player
from solver import solve

LEVELS = practice.PRESETS[:3]
BOARDS_PER_LEVEL = 4
# Only the browser saw the game. Its time ranks nowhere, but must not reach into days long counted.
LONGEST_GAME = timedelta(hours=1)
_ID_TAKEN = gettext_lazy("Another player’s game has this id. Choose a new one.")


class StockBoard(TypedDict):
    # Browsers keep their boards under it, so it is the same in every language.
    level: str
    board: list[str]
    par: int


def deal(now: datetime) -> list[StockBoard]:
    reserved = practice.reserved_keys(now)
    return [
        StockBoard(
            level=str(order.difficulty).capitalize(),
            board=list(board.rows),
            par=len(solve(board).cells or ()),
        )
        for _, _, order in LEVELS
        for board in (practice.generate(order, reserved) for _ in range(BOARDS_PER_LEVEL))
    ]


def already_begun(player: Player | None, attempt_id: UUID) -> Attempt | None:
    attempt = Attempt.objects.select_related("puzzle").filter(pk=attempt_id).first()
    if attempt and (player is None or attempt.player_id != player.pk):
        raise Conflict("id_taken", str(_ID_TAKEN))
    return attempt


@transaction.atomic
def begin(
    player: Player, attempt_id: UUID, puzzle: Puzzle, played_ms: int, now: datetime
) -> Attempt:
    """A practice attempt under the id that the browser has been keeping its presses by."""
    locks.lock_player(player)
    played = timedelta(milliseconds=min(played_ms, LONGEST_GAME // timedelta(milliseconds=1)))
    try:
        return already_begun(player, attempt_id) or attempts.start_locked(
            player, puzzle, Attempt.Kind.PRACTICE, now - played, attempt_id=attempt_id
        )
    except IntegrityError:
        # Two requests with no session make two guests, so neither waits for the other's lock.
        raise Conflict("id_taken", str(_ID_TAKEN)) from None
