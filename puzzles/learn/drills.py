"""A drill is a practice attempt at a board made for one lesson. Solving it records the step."""

from datetime import datetime
from random import Random
from uuid import UUID

from django.db import transaction

from puzzles.boards import proving
from puzzles.core import locks, rows
from puzzles.core.errors import Conflict
from puzzles.learn import drill_boards, progress
from puzzles.learn.drill_orders import DRILL_SETS
from puzzles.models import Attempt, Puzzle
from puzzles.models.course import Drill
from puzzles.play import attempts, practice
from puzzles.players.models import Player
from solver import GenerationError


def attempt_at(
    player: Player,
    lesson: str,
    number: int,
    now: datetime,
    *,
    after: UUID | None = None,
    new_board: bool = False,
) -> Attempt:
    """The player's latest try at this drill. If there is none, or it is `after`, another begins.

    So a reload, a double tap and a request sent again all get the same attempt.
    """
    reserved = practice.reserved_keys(now)
    latest = _latest(player, lesson, number)
    if latest is None or latest.puzzle.key in reserved:
        puzzle = _new_puzzle(lesson, number, reserved)
    elif latest.pk != after:
        return latest
    elif new_board:
        puzzle = _new_puzzle(lesson, number, reserved | {latest.puzzle.key})
    else:
        puzzle = latest.puzzle
    with transaction.atomic():
        locks.lock_player(player)
        if (rival := _latest(player, lesson, number)) and rival != latest:
            return rival
        if puzzle.pk is None:
            puzzle.save()
        attempt = attempts.start_locked(player, puzzle, Attempt.Kind.PRACTICE, now)
        Drill.objects.create(attempt=attempt, lesson=lesson, number=number)
    return attempt


def count_if_passed(attempt: Attempt, now: datetime) -> None:
    """For any attempt that has just ended. Help is allowed: this is for learning."""
    if not attempt.is_solved or not attempt.policy.may_be_drill:
        return
    drill = rows.find(Drill, attempt=attempt.pk)
    if drill and not (DRILL_SETS[drill.lesson].needs_par and attempt.over_par):
        progress.record(attempt.player, [{"lesson": drill.lesson, "step": drill.number}], now)


def _latest(player: Player, lesson: str, number: int) -> Attempt | None:
    tries = player.attempts.filter(drill__lesson=lesson, drill__number=number)
    return tries.select_related("puzzle").order_by("drill__pk").last()


def _new_puzzle(lesson: str, number: int, reserved: set[str]) -> Puzzle:
    try:
        board = drill_boards.deal(DRILL_SETS[lesson].orders[number - 1], Random(), reserved)
    except GenerationError as error:
        raise Conflict("no_such_board", str(error)) from None
    return proving.proven_puzzle(board, Puzzle.Origin.PRACTICE)
