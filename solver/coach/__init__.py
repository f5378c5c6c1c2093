"""A shortest solution, found as a person would find it, with a reason for every press.

The coach knows only the board and its par. It uses no elimination, so each reason is one that a
person could have seen.
"""

from collections.abc import Iterable

from solver.board import Board
from solver.coach.narration import narrate, narrate_line
from solver.coach.par import find_par
from solver.coach.search import MAX_LINES, search, whole_crosses
from solver.coach.steps import Explanation, ExplanationJson, Line, Step, StepJson
from solver.coach.sweeps import SIDES, sweeps_of
from solver.coach.techniques import SYMMETRY, TECHNIQUES, Technique
from solver.errors import BoardError, OptionError
from solver.geometry import cells_of, mask_of

__all__ = [
    "MAX_LINES",
    "SIDES",
    "SYMMETRY",
    "TECHNIQUES",
    "Explanation",
    "ExplanationJson",
    "Line",
    "Step",
    "StepJson",
    "Technique",
    "explain",
    "follow",
    "whole_crosses",
]


def explain(board: Board, par: int | None = None) -> Explanation | None:
    """None if the board is unsolvable or past the budget. A `par` that is given is trusted."""
    if par is None:
        par = find_par(board)
    found = None if par is None else search(board, par)
    return None if found is None else narrate(board, found)


def follow(board: Board, side: str, guesses: Iterable[int] = (), par: int | None = None) -> Line:
    """The chase from one side after these presses on its edge, whether or not it works."""
    if side not in SIDES:
        raise OptionError(f"The side is one of {', '.join(SIDES)}, not {side!r}.")
    sweep = next(sweep for sweep in sweeps_of(board.geometry) if sweep.side == side)
    guessed = set(guesses)
    if strays := guessed.difference(cells_of(sweep.edge)):
        raise BoardError(f"Cell {min(strays)} is not on the {side} edge.")
    return narrate_line(board, sweep, mask_of(guessed), par)
