"""Solving the boards that visitors bring: quickly, and never one that is in play."""

from datetime import datetime
from time import perf_counter
from typing import Any

from django.utils.translation import gettext

from puzzles.boards import analysis, proving
from puzzles.core.errors import Invalid
from puzzles.play import disclosure
from puzzles.players.models import Player
from solver import Board, BudgetExceeded, Result, solve
from solver.gf2 import quiet_patterns

# States that each method may visit, chosen to keep a request under a second. Elimination
# bounds itself, by giving up the proof on a board with too many solutions.
BUDGETS = {"gf2": None, "bfs": 4_000_000, "combinations": 250_000}


def solve_for(player: Player | None, board: Board, method: str, goal: str, now: datetime) -> Result:
    disclosure.decline_board_in_play(player, board, now)
    budget = BUDGETS[method]
    if goal == "either":
        # Turning a board all black is turning its negative all white.
        disclosure.decline_board_in_play(player, board.inverted(), now)
        # A budget is spent once for each colour.
        budget = budget and budget // 2
    try:
        return solve(board, method, goal=goal, budget=budget)
    except BudgetExceeded:
        # Translators: method and gf2 are the names of solving methods, and stay as they are.
        detail = gettext("This board is too large for this method (%(method)s). Use gf2.")
        raise Invalid("over_budget", detail % {"method": method}) from None


def time_method(player: Player | None, board: Board, method: str, now: datetime) -> dict[str, Any]:
    """How one method fares. Running out of budget is an outcome here, not a refusal."""
    disclosure.decline_board_in_play(player, board, now)
    started = perf_counter()
    try:
        result = solve(board, method, budget=BUDGETS[method])
    except BudgetExceeded:
        result = None
    return {
        "method": method,
        "too_large": result is None,
        "length": result and result.length,
        "proven": result and result.proven,
        "states_visited": result and result.states_visited,
        "elapsed_ms": round(1000 * (perf_counter() - started), 3),
    }


def examine(player: Player | None, board: Board, now: datetime) -> dict[str, Any]:
    """The board's analysis, and whether it can be played.

    A repair comes without the repaired board's solution: that board may be an open daily.
    """
    disclosure.decline_board_in_play(player, board, now)
    found = analysis.analyse(board)
    return found | {
        "quiet_patterns": len(quiet_patterns(board.geometry)),
        "unplayable": _why_unplayable(board),
    }


def _why_unplayable(board: Board) -> str | None:
    try:
        proving.require_playable(board)
    except Invalid as refusal:
        return refusal.detail
    return None
