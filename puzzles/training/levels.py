"""The kinds of board in the pool, from par 1 to deep 10×10, and the rating that each starts at."""

from collections.abc import Callable
from itertools import count
from math import log
from random import Random
from typing import NamedTuple

from solver import Board, GenerationError, Geometry
from solver.coach import SYMMETRY, explain
from solver.generator import generate

MOST_TRIES = 40


def starting_rating(effort: float) -> float:
    """Each doubling of the coach's effort adds about 160. A newcomer starts on short chases."""
    return 900 + 230 * log(max(effort, 1))


class Level(NamedTuple):
    technique: str
    side: int
    pars: tuple[int, int]
    usual_effort: int
    symmetric: bool = False

    @property
    def name(self) -> str:
        theme = " symmetric" * self.symmetric
        return f"{self.technique} {self.side}x{self.side} par {self.pars[0]}{theme}"

    @property
    def rating(self) -> float:
        return starting_rating(self.usual_effort)

    def board(self, rng: Random, is_new: Callable[[Board], bool]) -> Board:
        """Raises GenerationError once a small level has no new board left."""
        tries = count(1)

        def accept(board: Board) -> bool:
            # The generator would offer the same few boards thousands of times over.
            if next(tries) > MOST_TRIES:
                raise GenerationError(f"No new board was found for the level {self.name}.")
            return is_new(board) and (not self.symmetric or _halves(board))

        return generate(
            Geometry(self.side, self.side),
            par=self.pars,
            technique=self.technique,
            symmetric=self.symmetric,
            rng=rng,
            accept=accept,
        )


LEVELS = (
    Level("crosses", 4, (1, 1), 1),
    Level("crosses", 5, (1, 1), 1),
    Level("crosses", 4, (2, 2), 2),
    Level("crosses", 5, (2, 2), 2),
    Level("crosses", 5, (3, 3), 3),
    Level("crosses", 6, (4, 5), 4),
    Level("crosses", 7, (6, 8), 6),
    Level("chase", 4, (2, 3), 3),
    Level("chase", 5, (4, 4), 6),
    Level("chase", 5, (5, 6), 11),
    Level("chase", 6, (7, 9), 18),
    Level("one-guess", 4, (3, 4), 27),
    Level("one-guess", 5, (5, 7), 45),
    Level("one-guess", 6, (7, 9), 58),
    Level("one-guess", 7, (9, 11), 70),
    Level("one-guess", 8, (12, 15), 100),
    Level("two-guesses", 5, (6, 8), 220),
    Level("two-guesses", 6, (9, 11), 370),
    Level("two-guesses", 7, (11, 14), 560),
    Level("two-guesses", 9, (16, 20), 770),
    Level("deep", 6, (13, 16), 1450),
    Level("deep", 8, (20, 24), 3700),
    Level("deep", 10, (28, 34), 7700),
    Level("chase", 5, (4, 6), 6, symmetric=True),
    Level("one-guess", 6, (6, 9), 40, symmetric=True),
    Level("two-guesses", 7, (11, 14), 85, symmetric=True),
    Level("two-guesses", 9, (16, 20), 190, symmetric=True),
)


def levels_of(theme: str | None) -> list[Level]:
    if theme == SYMMETRY.name:
        return [level for level in LEVELS if level.symmetric]
    return [level for level in LEVELS if theme in (None, level.technique)]


def _halves(board: Board) -> bool:
    """A symmetric board's shortest solution need not be symmetric."""
    explanation = explain(board)
    return explanation is not None and explanation.symmetry is not None
