"""The boards of a Rush: fresh each time, and harder as they go."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from puzzles.boards import proving
from puzzles.models import Puzzle
from puzzles.models.puzzle import MAX_SIDE
from puzzles.play import practice
from solver import Board, GenerationError, Geometry
from solver.generator import generate
from solver.symmetry import canonical_key


class Rung(NamedTuple):
    side: int
    par: int
    technique: str


# The last rung goes on for ever.
LADDER = (
    *[Rung(4, 1, "crosses")] * 2,
    *[Rung(4, 2, "crosses")] * 2,
    *[Rung(5, 2, "crosses")] * 1,
    *[Rung(5, 3, "crosses")] * 4,
    *[Rung(5, 4, "crosses")] * 3,
    *[Rung(5, 4, "chase")] * 3,
    *[Rung(5, 5, "chase")] * 4,
    *[Rung(5, 6, "chase")] * 3,
    *[Rung(5, 6, "one-guess")] * 3,
    *[Rung(6, 7, "one-guess")] * 3,
    *[Rung(6, 8, "one-guess")] * 3,
    *[Rung(6, 9, "one-guess")] * 3,
    *[Rung(7, 10, "one-guess")] * 3,
    Rung(7, 11, "two-guesses"),
)


def boards_after(keys: Sequence[str], count: int, now: datetime) -> list[Puzzle]:
    """None repeats an earlier board, or is an open or scheduled daily's, however turned."""
    taken = {*keys, *practice.reserved_keys(now)}
    puzzles = []
    for index in range(len(keys), len(keys) + count):
        board = _generate(LADDER[min(index, len(LADDER) - 1)], taken)
        # As a practice board, it is discarded once no attempt holds it.
        puzzles.append(proving.proven_puzzle(board, Puzzle.Origin.PRACTICE))
        taken.add(puzzles[-1].key)
    return puzzles


def _generate(rung: Rung, taken: set[str]) -> Board:
    try:
        return generate(
            Geometry(rung.side, rung.side),
            par=rung.par,
            technique=rung.technique,
            accept=lambda board: canonical_key(board) not in taken,
        )
    except GenerationError:
        # 4×4 has only three boards of par 1, and curators may have scheduled them.
        if rung.side == MAX_SIDE:
            raise
        return _generate(rung._replace(side=rung.side + 1), taken)
