"""How hard a board is for a person. The labels are reasoned, not calibrated on real play."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from typing import NamedTuple

from solver.board import Board
from solver.coach.search import MAX_LINES, search
from solver.errors import BoardError
from solver.geometry import SMALL_SIZE, cells_of
from solver.gf2 import eliminate
from solver.symmetry import canonical

LABELS = ("easy", "medium", "hard", "expert")
EFFORT_BANDS: dict[str, dict[str, tuple[float, float]]] = {
    "crosses": {"easy": (0, 8), "medium": (8, inf)},
    "chase": {"easy": (0, 8), "medium": (8, inf)},
    "one-guess": {"medium": (0, 50), "hard": (50, inf)},
    "two-guesses": {"hard": (0, 150), "expert": (150, inf)},
    "deep": {"hard": (0, 150), "expert": (150, inf)},
}
"""Each technique's labels, with their efforts: from the first figure to just below the second."""

_GREEDY_WEIGHT = 0.5


class Grade(NamedTuple):
    label: str
    technique: str
    guesses: int
    effort: int


@dataclass(frozen=True)
class Difficulty:
    label: str
    score: float
    """How tangled the board looks: par × (1 + hidden + misleading ÷ 2)."""
    par: int
    hidden: float
    """The share of the solution's turns that cancel where crosses overlap, leaving no trace."""
    misleading: float
    """The share of par that is still to do after always pressing what removes the most black."""
    # Callers build a Difficulty from the five fields above, and compare it with a rating.
    technique: str = field(default="", compare=False)
    effort: int = field(default=0, compare=False)


@lru_cache(maxsize=8192)
def grade(board: Board, par: int) -> Grade:
    """The label, from the coach's technique and effort. Past its budget a board is deep."""
    found = search(board, par)
    technique, guesses, effort = (
        (found.technique, found.guesses, found.effort) if found else ("deep", par, MAX_LINES * par)
    )
    label = next(label for label, (_, end) in EFFORT_BANDS[technique].items() if effort < end)
    return Grade(label, technique, guesses, effort)


def rate(board: Board) -> Difficulty:
    """The same for a board's rotations and reflections."""
    # Ties between presses and between solutions go by cell number. Rating one fixed orientation
    # keeps a board's rotations and reflections at the same score. Turning a large board's own
    # shapes would take longer than that is worth.
    if board.geometry.shapes is None or board.geometry.size <= SMALL_SIZE:
        board = canonical(board)
    shortest = eliminate(board.geometry).shortest
    presses = shortest(board.black)
    if presses is None:
        raise BoardError("An unsolvable board has no difficulty.")
    if not presses:
        return Difficulty(LABELS[0], 0.0, 0, 0.0, 0.0, "crosses")
    flips, par = board.geometry.flips, presses.bit_count()
    turns = sum([flips[cell].bit_count() for cell in cells_of(presses)])
    hidden = 1 - board.black.bit_count() / turns
    left = shortest(_play_greedily(board.black, flips, par)) or 0
    misleading = min(1.0, left.bit_count() / par)
    score = round(par * (1 + hidden + _GREEDY_WEIGHT * misleading), 1)
    label, technique, _, effort = grade(board, par)
    return Difficulty(label, score, par, hidden, misleading, technique, effort)


def _play_greedily(black: int, flips: tuple[int, ...], moves: int) -> int:
    for _ in range(moves):
        after = min(map(black.__xor__, flips), key=int.bit_count)
        if after.bit_count() >= black.bit_count():
            break
        black = after
    return black
