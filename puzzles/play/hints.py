"""Help with an attempt in play. Any of it makes the attempt assisted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext

import solver.hints
from puzzles.boards.scoring import MAX_PRESSES, MoveStack
from puzzles.core.errors import Conflict, Invalid
from puzzles.models import Attempt
from puzzles.play import attempts, disclosure
from puzzles.players.models import Player
from solver import solve


@dataclass(frozen=True)
class WayBack:
    """An earlier position that was nearer to solved. Undo is free, so going back is cheaper."""

    undo: int
    distance: int


@transaction.atomic
def record_hint(
    player: Player | None, attempt_id: UUID, now: datetime, marked: Sequence[int] = ()
) -> Attempt:
    """`marked` are the cells that the hint is asked about. If they are refused, it is no help."""
    attempt = _record("hinted", player, attempt_id, now)
    attempts.require_tokens(attempt.puzzle.board, marked)
    if len(set(marked)) < len(marked):
        raise Invalid("bad_cell", gettext("A token can have only one mark."))
    return attempt


def record_preview(player: Player | None, attempt_id: UUID, now: datetime) -> Attempt:
    return _record("previewed_marks", player, attempt_id, now)


@transaction.atomic
def _record(
    aid: Literal["hinted", "previewed_marks"],
    player: Player | None,
    attempt_id: UUID,
    now: datetime,
) -> Attempt:
    """Mark the attempt as helped. The hint is worked out later, to keep the lock short."""
    attempt = attempts.locked_attempt(player, attempt_id)
    if attempt.has_ended:
        raise Conflict("ended", gettext("This game has ended."))
    disclosure.require_hints(player, attempt, now)
    # An attempt that was assisted before the kinds of help were told apart had a hint.
    attempt.hinted |= attempt.assisted and not attempt.previewed_marks
    attempt.assisted = True
    setattr(attempt, aid, True)
    attempt.save(update_fields=["assisted", "hinted", "previewed_marks"])
    return attempt


def hint_for(attempt: Attempt) -> solver.hints.Hint:
    return solver.hints.hint(attempt.puzzle.board, attempt.presses)


def way_back(attempt: Attempt, distance: int) -> WayBack | None:
    """The fewest undos that reach the best position so far, if it is nearer than `distance`."""
    board = attempts.position(attempt)
    standing = MoveStack.after(attempt.presses).standing
    room = MAX_PRESSES - len(attempt.presses)
    best, worth_solving = None, 1
    for undo, cell in enumerate(reversed(standing), 1):
        board = board.press(cell)
        if undo < worth_solving:
            continue
        needed = solve(board).length or 0
        if needed < distance and undo + needed <= room:
            best, distance = WayBack(undo, needed), needed
        # A press changes the distance by at most one, so the next few cannot do better.
        worth_solving = undo + needed - distance + 1
    return best
