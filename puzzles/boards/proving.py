"""Storing boards as puzzles, and proving their par."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Any

from django.db import models
from django.utils.translation import gettext

from puzzles.core.errors import Invalid
from puzzles.models import Puzzle
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from solver import Board, Result, SolverError, proofs, solve
from solver.difficulty import rate
from solver.symmetry import canonical_key

PROOF_FIELDS = (
    "status",
    "failure",
    "par",
    "solution",
    "solutions",
    "difficulty",
    "difficulty_score",
    "technique",
    "effort",
)


def list_positions(board: Board, cells: Iterable[int]) -> str:
    return " ".join(f"({column},{row})" for column, row in map(board.geometry.position, cells))


def require_playable(board: Board) -> Result:
    """The board's solution, or the reason why it cannot be a puzzle."""
    if not (MIN_SIDE <= board.width <= MAX_SIDE and MIN_SIDE <= board.height <= MAX_SIDE):
        raise Invalid(
            "bad_size",
            gettext(
                "A playable board is %(least)s to %(most)s cells a side, not %(width)s×%(height)s."
            )
            % {"least": MIN_SIDE, "most": MAX_SIDE, "width": board.width, "height": board.height},
        )
    if board.is_solved:
        raise Invalid("already_solved", gettext("This board is already all white."))
    result = solve(board)
    if not result.solvable:
        witness = list_positions(board, result.witness or ())
        raise Invalid(
            "unsolvable",
            gettext(
                "No presses make this board all white. Every press flips an even number of these "
                "tokens, but an odd number of them are black: %(positions)s."
            )
            % {"positions": witness},
        )
    if not result.proven or result.solutions > models.BigIntegerField.MAX_BIGINT:
        raise Invalid("unproven", gettext("This board has too many solutions to prove its par."))
    return result


def board_fields(board: Board) -> dict[str, Any]:
    return {
        "rows": str(board),
        "wrap": board.wrap,
        "shapes": board.shapes,
        "width": board.width,
        "height": board.height,
        "key": canonical_key(board),
    }


def prove(puzzle: Puzzle) -> None:
    """Solve the board, check the answer by another route, and note the outcome unsaved."""
    board = puzzle.board
    try:
        result = require_playable(board)
        proofs.verify(result)
    except (Invalid, SolverError) as error:
        puzzle.status, puzzle.failure = Puzzle.Status.FAILED, shorten(str(error), 200)
        return
    difficulty = rate(board)
    puzzle.status, puzzle.failure = Puzzle.Status.VERIFIED, ""
    puzzle.par, puzzle.solutions = result.length, result.solutions
    puzzle.solution = list(result.cells or ())
    puzzle.difficulty, puzzle.difficulty_score = difficulty.label, difficulty.score
    puzzle.technique, puzzle.effort = difficulty.technique, difficulty.effort


def proven_puzzle(board: Board, origin: Puzzle.Origin) -> Puzzle:
    """An unsaved, verified puzzle. Proving is slow, so call this outside any transaction."""
    require_playable(board)
    puzzle = Puzzle(origin=origin, **board_fields(board))
    prove(puzzle)
    if puzzle.status != Puzzle.Status.VERIFIED:
        raise Invalid("unproven", puzzle.failure)
    return puzzle


def verify(puzzle: Puzzle) -> None:
    """Settle a pending puzzle. Harmless to repeat, and to race with an edit of its board."""
    prove(puzzle)
    Puzzle.objects.filter(
        pk=puzzle.pk, status=Puzzle.Status.PENDING, rows=puzzle.rows, key=puzzle.key
    ).update(**{field: getattr(puzzle, field) for field in PROOF_FIELDS})
