"""Looking back on an attempt, knowing the exact distance to solved from every position."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from uuid import UUID

from django.utils.translation import gettext

from puzzles.boards import scoring
from puzzles.core import anonymity
from puzzles.core.errors import Missing
from puzzles.models import Attempt
from puzzles.play import disclosure
from puzzles.players.models import Player
from solver import Board, solve
from solver.coach import Explanation, explain


@dataclass(frozen=True)
class Step:
    number: int
    cell: int
    position: tuple[int, int]
    is_undo: bool
    before: int
    after: int

    @property
    def led_away(self) -> bool:
        return self.after > self.before


@dataclass(frozen=True)
class ExtraMoves:
    """Where a solved attempt's moves over par went. The three add up to all of them."""

    undone: int
    cancelled: int
    longer: int


@dataclass(frozen=True)
class Departure:
    """The press that left the shortest solution which the player had followed furthest."""

    step: Step
    remaining: tuple[int, ...]
    """The presses that would have finished that solution."""


@dataclass(frozen=True)
class Review:
    steps: list[Step]
    distances: list[int]
    solution: list[int]
    explanation: Explanation | None = None
    """None for a board past the coach's budget."""
    departure: Departure | None = None


def review_of(viewer: Player | None, attempt: Attempt, now: datetime) -> Review:
    disclosure.require(attempt.policy.review, viewer, attempt, now)
    board = attempt.puzzle.board
    distances = [attempt.puzzle.proven_par]
    known: dict[int, int] = {}
    stack = scoring.MoveStack()
    steps = []
    for number, cell in enumerate(attempt.presses, 1):
        board = board.press(cell)
        if board.black not in known:
            known[board.black] = solve(board).length or 0
        before, after = distances[-1], known[board.black]
        is_undo = stack.press(cell)
        steps.append(Step(number, cell, board.geometry.position(cell), is_undo, before, after))
        distances.append(after)
    start = attempt.puzzle.board
    explanation = _explained(start, distances[0])
    return Review(steps, distances, attempt.puzzle.solution, explanation, _departure(start, steps))


@lru_cache(maxsize=64)
def _explained(board: Board, par: int) -> Explanation | None:
    """Cached, because everyone who plays a daily asks about the same board."""
    return explain(board, par)


def _departure(start: Board, steps: list[Step]) -> Departure | None:
    """Presses lie on one shortest solution for exactly as long as each brings the board closer."""
    standing: list[Step] = []
    for step in steps:
        if step.is_undo:
            standing.pop()
        else:
            standing.append(step)
    # Prefer a wrong press that was kept to an earlier one that was undone.
    wrong = next((step for step in standing + steps if step.after >= step.before), None)
    if wrong is None:
        return None
    before = start.press(*(step.cell for step in steps[: wrong.number - 1]))
    return Departure(wrong, solve(before).cells or ())


def extra_moves(attempt: Attempt) -> ExtraMoves:
    stack = scoring.MoveStack.after(attempt.presses)
    effective = sum(count % 2 for count in Counter(stack.standing).values())
    return ExtraMoves(
        undone=stack.moves - len(stack.standing),
        cancelled=len(stack.standing) - effective,
        longer=effective - attempt.puzzle.proven_par,
    )


def watchable_solve(viewer: Player | None, attempt_id: UUID, now: datetime) -> Attempt:
    """A ranked solve, unless its player is anonymous to the viewer or it would spoil a daily."""
    solves = Attempt.objects.select_related("puzzle", "daily", "player")
    attempt = solves.filter(pk=attempt_id, ranked=True).first()
    if attempt is None or not anonymity.may_know(viewer, attempt.player):
        raise Missing(gettext("There is no such solve on a leaderboard."))
    disclosure.require_answers(viewer, attempt.daily, now)
    return attempt
