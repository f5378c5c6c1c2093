"""The curators' puzzles: drawing, reviewing, testing and deleting them."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from puzzles.boards import proving
from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import days
from puzzles.core.days import long_date
from puzzles.core.errors import Conflict, Invalid
from puzzles.daily import schedule
from puzzles.desk import previews
from puzzles.models import Attempt, Daily, Preview, Puzzle
from puzzles.models.attempt_kinds import IS_TRIAL
from puzzles.models.packs import PackBoard
from puzzles.play import attempts, disclosure
from puzzles.players.models import Player
from solver import Board
from solver.symmetry import canonical_key

# What a curator can still change once a board is locked.
WORDS = ("title", "author", "note")


def daily_of(puzzle: Puzzle) -> Daily | None:
    return Daily.objects.filter(puzzle=puzzle.pk).first() if puzzle.pk else None


def why_locked(puzzle: Puzzle, now: datetime) -> str | None:
    """Why this board can no longer be edited or deleted, if it cannot."""
    daily = daily_of(puzzle)
    if daily and (daily.number or daily.date <= days.date_at(now)):
        return f"Its day, {long_date(daily.date)}, has begun."
    if puzzle.pk and puzzle.attempts.exclude(IS_TRIAL).exists():
        return "Players have attempts on it."
    if puzzle.pk and (board := puzzle.pack_boards.published().first()):
        return f"It is in the published pack “{board.pack}”."
    return None


def twin_of(board: Board, puzzle: Puzzle) -> Puzzle | None:
    """The earliest other puzzle with this board, however rotated or reflected."""
    twins = Puzzle.objects.library().filter(key=canonical_key(board)).exclude(pk=puzzle.pk)
    return twins.order_by("pk").first()


def require_new(curator: Player, board: Board, puzzle: Puzzle, now: datetime) -> None:
    """Refuse a board that is another puzzle's. Naming that puzzle gives its board away."""
    key = canonical_key(board)
    if not curator.previews.filter(key=key).exists():
        disclosure.decline_own_board(curator, board, now)
    if twin := twin_of(board, puzzle):
        previews.record(curator, [key], now)
        raise Duplicate(twin, board)


class Duplicate(Conflict):
    def __init__(self, twin: Puzzle, board: Board) -> None:
        daily = daily_of(twin)
        likeness = "the same board as" if twin.board == board else "a rotation or reflection of"
        place = f", the daily of {long_date(daily.date)}" if daily else ""
        super().__init__("duplicate", f"This is {likeness} “{twin}”{place}.")
        self.twin = twin


@lru_cache(maxsize=16)
def why_unplayable(board: Board) -> tuple[str, str] | None:
    """A refusal's code and sentence. Remembered, so that a save can solve before it locks."""
    try:
        proving.require_playable(board)
    except Invalid as refusal:
        return refusal.code, refusal.detail
    return None


def require_board(curator: Player, board: Board, puzzle: Puzzle, now: datetime) -> None:
    """Refuse a board that this puzzle cannot be given."""
    _require_unlocked(puzzle, now)
    if refusal := why_unplayable(board):
        raise Invalid(*refusal)
    require_new(curator, board, puzzle, now)
    _require_fit_for_its_day(board, puzzle)


def save(curator: Player, puzzle: Puzzle, board: Board | None, now: datetime) -> None:
    """Store the title, author and note, and a new board if given. A worker then proves its par."""
    if board is not None:
        require_board(curator, board, puzzle, now)
    with schedule.calendar_lock():
        changes: dict[str, Any] = {name: getattr(puzzle, name) for name in WORDS}
        if board is not None:
            # Another curator, or midnight, may have come between the checks and the lock.
            _require_unlocked(puzzle, now)
            _require_fit_for_its_day(board, puzzle)
            if twin := twin_of(board, puzzle):
                raise Duplicate(twin, board)
            previews.record(curator, [canonical_key(board)], now)
            unproven = Puzzle()
            changes |= {field: getattr(unproven, field) for field in proving.PROOF_FIELDS}
            changes |= proving.board_fields(board)
            if sender := puzzle.sender:
                # A board that is touched up is still its sender's.
                Preview.objects.get_or_create(player=sender, key=changes["key"])
            else:
                changes["origin"] = Puzzle.Origin.DRAWN
        for field, value in changes.items():
            setattr(puzzle, field, value)
        if puzzle.pk is None:
            puzzle.save()
            return
        if not Puzzle.objects.filter(pk=puzzle.pk).update(**changes):
            raise Conflict("puzzle_gone", "This puzzle was removed while you were editing it.")
        scheduled = Daily.objects.filter(puzzle=puzzle, number=None)
        scheduled.update(is_curated=True)
        if board is not None:
            scheduled.update(key=puzzle.key)
            puzzle.attempts.trials().delete()


def delete(puzzle: Puzzle, now: datetime) -> None:
    """Remove a puzzle with its test plays. A future day that held it is left empty."""
    with schedule.calendar_lock():
        _require_unlocked(puzzle, now)
        puzzle.attempts.trials().delete()
        Daily.objects.filter(puzzle=puzzle).delete()
        puzzle.delete()


def review(puzzles: QuerySet[Puzzle], verdict: Puzzle.Review) -> list[Puzzle]:
    """Approve or reject, and return those that changed. A day's or a pack's stays approved."""
    with schedule.calendar_lock():
        unused = puzzles.filter(daily=None).exclude(
            pk__in=PackBoard.objects.listed().values("puzzle")
        )
        changing = list(unused.exclude(review=verdict))
        Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in changing]).update(review=verdict)
        return changing


def retry(puzzle: Puzzle) -> None:
    failed = Puzzle.objects.filter(pk=puzzle.pk, status=Puzzle.Status.FAILED)
    if not failed.update(status=Puzzle.Status.PENDING, failure=""):
        raise Conflict("not_failed", f"{puzzle} has not failed, so there is nothing to retry.")


def start_test(curator: Player, puzzle: Puzzle, now: datetime) -> Attempt:
    attempt = attempts.start(curator, puzzle, Attempt.Kind.TEST, now)
    previews.record(curator, [puzzle.key], now)
    return attempt


def _require_unlocked(puzzle: Puzzle, now: datetime) -> None:
    if reason := why_locked(puzzle, now):
        raise Conflict("locked", f"This board can no longer be edited or deleted. {reason}")


def _require_fit_for_its_day(board: Board, puzzle: Puzzle) -> None:
    if daily_of(puzzle) is None:
        return
    if (key := canonical_key(board)) in EXAMPLE_KEYS:
        raise Invalid("example", "The site shows this board as an example, so it is no daily.")
    if key in schedule.pack_keys():
        raise Conflict("in_pack", "Players have this board in a pack, so it is no daily.")
