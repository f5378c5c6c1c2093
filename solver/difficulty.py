"""How hard a board is for a person. The formula is reasoned, not calibrated on real play."""

from bisect import bisect_right
from dataclasses import dataclass
from math import inf

from solver.board import Board
from solver.errors import BoardError
from solver.geometry import SMALL_SIZE, cells_of
from solver.gf2 import eliminate
from solver.symmetry import canonical

LABELS = ("easy", "medium", "hard", "expert")
_THRESHOLDS = (8.0, 14.0, 20.0)
_GREEDY_WEIGHT = 0.5

MAX_SCORE_PER_PRESS = 2 + _GREEDY_WEIGHT
SCORE_BANDS = dict(
    zip(LABELS, zip((0.0, *_THRESHOLDS), (*_THRESHOLDS, inf), strict=True), strict=True)
)
"""Each label's scores, from the first figure up to but not including the second."""


@dataclass(frozen=True)
class Difficulty:
    label: str
    score: float
    par: int
    hidden: float
    """The share of the solution's turns that cancel where crosses overlap, leaving no trace."""
    misleading: float
    """The share of par that is still to do after always pressing what removes the most black."""


def rate(board: Board) -> Difficulty:
    """score = par × (1 + hidden + misleading ÷ 2)."""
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
        return Difficulty(LABELS[0], 0.0, 0, 0.0, 0.0)
    flips, par = board.geometry.flips, presses.bit_count()
    turns = sum([flips[cell].bit_count() for cell in cells_of(presses)])
    hidden = 1 - board.black.bit_count() / turns
    left = shortest(_play_greedily(board.black, flips, par)) or 0
    misleading = min(1.0, left.bit_count() / par)
    score = round(par * (1 + hidden + _GREEDY_WEIGHT * misleading), 1)
    return Difficulty(LABELS[bisect_right(_THRESHOLDS, score)], score, par, hidden, misleading)


def _play_greedily(black: int, flips: tuple[int, ...], moves: int) -> int:
    for _ in range(moves):
        after = min(map(black.__xor__, flips), key=int.bit_count)
        if after.bit_count() >= black.bit_count():
            break
        black = after
    return black
