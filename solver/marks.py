"""Reading pencil marks: whether they can lead to a shortest solution, and what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from solver.board import Board
from solver.coach.sweeps import Sweep, sweeps_of
from solver.errors import BoardError
from solver.geometry import cells_of, mask_of
from solver.gf2 import eliminate
from solver.quiet import combine

Verdict = Literal["complete", "wrong-mark", "wrongly-ruled-out", "guess", "forced"]


@dataclass(frozen=True)
class Reading:
    verdict: Verdict
    cell: int | None = None
    """The first mark that is wrong, or else the next one to make."""
    area: tuple[int, ...] = ()
    """The tokens to look at."""
    clue: int | None = None
    """A token that the next mark flips. If that mark is forced, this token forces it."""


def read_marks(
    board: Board, marks: Sequence[int], ruled_out: Sequence[int] = (), guesses: Sequence[int] = ()
) -> Reading:
    """`marks` are the presses planned, oldest first. Any shortest solution may be the one meant.

    Those of either kind that are `guesses` are judged first, since the others rest on them.
    """
    choices = _shortest_solutions(board)
    claims = [(cell, 1) for cell in marks] + [(cell, 0) for cell in ruled_out]
    for cell, is_pressed in sorted(claims, key=lambda claim: claim[0] not in guesses):
        support = next(support for support in choices if support >> cell & 1)
        choices[support] = [one for one in choices[support] if one >> cell & 1 == is_pressed]
        if not choices[support]:
            row = sweeps_of(board.geometry)[0].lines[cell // board.width]
            return Reading("wrong-mark" if is_pressed else "wrongly-ruled-out", cell, cells_of(row))
    marked = mask_of(marks)
    missing = sum(first for first, *_ in choices.values()) ^ marked
    if not missing:
        return Reading("complete")
    sweep = min(sweeps_of(board.geometry), key=lambda sweep: _misfit(sweep, marked, missing))
    if guesses := cells_of(missing & sweep.edge):
        shape = board.geometry.flips[guesses[0]]
        near = cells_of(shape & sweep.edge or shape)
        return Reading("guess", guesses[0], cells_of(sweep.edge), near[0])
    cell, clue = next((cell, clue) for cell, clue in sweep.clues if missing >> cell & 1)
    area = next(line for line in sweep.lines if line >> clue & 1)
    return Reading("forced", cell, cells_of(area), clue)


def _shortest_solutions(board: Board) -> dict[int, list[int]]:
    """The board in independent groups of cells, each with every shortest way to press it."""
    elimination = eliminate(board.geometry)
    presses = elimination.shortest(board.black)
    if presses is None or not elimination.provable:
        raise BoardError("Marks can only be read on a board whose par is proven.")
    choices = {}
    for part in elimination.parts:
        lengths = part.lengths(presses)
        choices[part.support] = [
            presses & part.support ^ combine(part.patterns, index)
            for index in np.flatnonzero(lengths == lengths.min()).tolist()
        ]
    rest = board.geometry.tokens ^ sum(choices)
    return choices | {rest: [presses & rest]}


def _misfit(sweep: Sweep, marked: int, missing: int) -> tuple[int, int]:
    """Lowest for the side that the player is chasing from, where no mark is ahead of a gap."""
    stages = [sweep.edge, *(line & ~sweep.edge for line in sweep.lines)]
    gap = next(index for index, stage in enumerate(stages) if stage & missing)
    return (marked & sum(stages[gap + 1 :])).bit_count(), (missing & sweep.edge).bit_count()
