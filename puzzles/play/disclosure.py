"""What may be shown of a daily, and to whom, while it can still be played for a rank."""

from datetime import datetime

from puzzles.core import days, rows
from puzzles.core.errors import Withheld
from puzzles.daily import schedule
from puzzles.models import Attempt, Daily
from puzzles.models.attempt_kinds import Gate
from puzzles.models.training import Encounter
from puzzles.play import attempts
from puzzles.play.referee import referee
from puzzles.players.models import Player
from puzzles.standings.day_table import Row
from solver import Board
from solver.symmetry import canonical_key


def require(gate: Gate, viewer: Player | None, attempt: Attempt, now: datetime) -> None:
    """Refuse unless this gate of the attempt's policy is open to the viewer."""
    if gate is Gate.NEVER:
        raise Withheld("not_offered", "That is not offered in this kind of game.")
    if gate is Gate.ATTEMPT_ENDED:
        attempts.catch_up(attempt, now)
        if not attempt.has_ended:
            raise Withheld("withheld", "The review is shown once this attempt ends.")
        if attempt.policy.in_run and referee().withholds_review(attempt, now):
            raise Withheld("withheld", "The review is shown once the race or challenge ends.")
    if gate is Gate.DAILY_SETTLED:
        require_answers(viewer, attempt.daily, now)
    if gate is Gate.NOT_AN_OPEN_DAILY:
        decline_open_daily(viewer, attempt.puzzle.board, now, asked_by=attempt)


def may_see_answers(player: Player | None, daily: Daily, now: datetime) -> bool:
    """Answers are the solution, distances, reviews and other players' presses."""
    if days.has_closed(daily.date, now):
        return True
    first = attempts.first_attempt(player, daily)
    return first is not None and first.has_ended


def may_watch_table(player: Player | None, own: Row | None, daily: Daily, now: datetime) -> bool:
    """Like `may_see_answers`. A player with a row has finished, which saves a query."""
    return own is not None or may_see_answers(player, daily, now)


def require_answers(player: Player | None, daily: Daily | None, now: datetime) -> None:
    if daily is not None and not may_see_answers(player, daily, now):
        raise Withheld(
            "withheld", f"This is shown once your first attempt at {daily} ends, or its day closes."
        )


def decline_open_daily(
    player: Player | None, board: Board, now: datetime, *, asked_by: Attempt | None = None
) -> None:
    """Refuse to solve an open daily, or the caller's position in it, even rotated or mirrored.

    The caller's rated board is refused too. Its own attempt may ask, since that counts as help.
    """
    _decline_rated_board(player, board, asked_by)
    open_dailies = [schedule.todays_daily(now)]
    if (oldest := days.oldest_open_date(now)) != open_dailies[0].date:
        open_dailies += Daily.objects.published().filter(date=oldest).select_related("puzzle")
    for daily in open_dailies:
        if {daily.puzzle.width, daily.puzzle.height} != {board.width, board.height}:
            continue
        first = attempts.first_attempt(player, daily)
        if first is not None and first.has_ended:
            continue
        key = canonical_key(board)
        if key == daily.key or (first and key == canonical_key(attempts.position(first))):
            raise Withheld(
                "open_daily", f"That board is from {daily}, which is still open. Finish it first."
            )


def _decline_rated_board(player: Player | None, board: Board, asked_by: Attempt | None) -> None:
    encounter = rows.find(Encounter, player=player.pk, is_open=True) if player else None
    if encounter is None or (asked_by and asked_by.pk == encounter.attempt_id):
        return
    rated = encounter.attempt
    if {rated.puzzle.width, rated.puzzle.height} != {board.width, board.height}:
        return
    if canonical_key(board) in (rated.puzzle.key, canonical_key(attempts.position(rated))):
        raise Withheld(
            "rated_board", "That is your training board, still in play. Finish it first."
        )
