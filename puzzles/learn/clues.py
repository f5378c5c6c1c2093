"""What the first track teaches a learner to look for on a plain board."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from solver import Board, Geometry
from solver.coach import SIDES
from solver.coach.sweeps import sweeps_of
from solver.geometry import cells_of, mask_of


class Opening(NamedTuple):
    """An edge, and the presses guessed on it. The chase decides the rest."""

    side: str
    guesses: tuple[int, ...] = ()

    def leads_to(self, geometry: Geometry, solution: int) -> bool:
        return solution & edge(geometry, self.side) == mask_of(self.guesses)

    def black_left(self, board: Board) -> int:
        """Each black token that is left on the edge costs a press, so fewer is likelier."""
        return (board.press(*self.guesses).black & edge(board.geometry, self.side)).bit_count()


def lines(geometry: Geometry, side: str) -> tuple[int, ...]:
    """The rows or columns, starting from that side."""
    return next(sweep.lines for sweep in sweeps_of(geometry) if sweep.side == side)


def edge(geometry: Geometry, side: str) -> int:
    return lines(geometry, side)[0]


def openings(geometry: Geometry, guesses: int, sides: Iterable[str] = SIDES) -> list[Opening]:
    return [
        Opening(side, cells)
        for side in sides
        for cells in combinations(cells_of(edge(geometry, side)), guesses)
    ]


def fewest_guesses(geometry: Geometry, solution: int) -> int:
    return min((solution & edge(geometry, side)).bit_count() for side in SIDES)


def corners(geometry: Geometry) -> tuple[int, ...]:
    return 0, geometry.width - 1, geometry.size - geometry.width, geometry.size - 1


def best_fit(board: Board, corner: int) -> int | None:
    """Which of its three presses turns the fewest white tokens. None for a tie."""
    flips = board.geometry.flips
    (fewest, cell), (next_fewest, _), _ = sorted(
        ((flips[cell] & ~board.black).bit_count(), cell) for cell in cells_of(flips[corner])
    )
    return cell if fewest < next_fewest else None
