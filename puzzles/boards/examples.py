"""Boards that the site shows with their solutions, and which can never be dailies."""

from django.utils.translation import gettext_noop

from puzzles.boards.course_examples import COURSE_EXAMPLES
from solver import Board, Geometry
from solver.symmetry import canonical_key

_FOUR, _FIVE = Geometry(4, 4), Geometry(5, 5)


def _all_black(geometry: Geometry) -> Board:
    return Board(geometry, geometry.tokens)


WARM_UP = Board(Geometry(3, 3)).press(0, 8)
SAMPLE = Board.parse("wbbb/wbbw/bbww/wwbb")

IN_THE_LAB = {
    # Translators: This and the next five name example boards in the lab.
    gettext_noop("The classic"): SAMPLE,
    gettext_noop("Unsolvable"): Board.parse("bwbww/wbbbw/wwbwb/wbwbb/bbbwb"),
    gettext_noop("One black token"): Board(Geometry(7, 7), 1 << 24),
    gettext_noop("With holes"): Board.parse("_www_/wwwww/ww_ww/wwwww/_www_").press(
        2, 6, 13, 16, 23
    ),
    gettext_noop("Wrapped edges"): Board(Geometry(6, 6, wrap=True)).press(0, 9, 17, 26, 33),
    gettext_noop("19×19, all black"): _all_black(Geometry(19, 19)),
}

ANY_ORDER = Board(_FOUR).press(1, 6, 12)
WASTEFUL_PRESSES = (3, 7, 11, 15, 3, 18, 11, 7, 3, 15, 11)
WASTEFUL = Board(_FIVE).press(*WASTEFUL_PRESSES)
OVERLAPS = (
    Board(_FIVE).press(6, 12),
    Board(_FIVE).press(12, 13),
    Board(_FIVE).press(7, 11, 12),
)
CHASE = Board(_FIVE).press(1, 3, 6, 11, 12)
STUCK = Board.parse("wbww/wwww/wwww/wwww")
SIEVE = Board.parse("bwwb/wbww/wwwb/bbww")

# One board of the highest par, for each size that has a census.
HARDEST = (Board.parse("bwbw/bbwb/bwww/bbbw"), _all_black(_FIVE))

EXAMPLES = (
    WARM_UP,
    *IN_THE_LAB.values(),
    ANY_ORDER,
    WASTEFUL,
    *OVERLAPS,
    CHASE,
    STUCK,
    SIEVE,
    *HARDEST,
    *COURSE_EXAMPLES,
)
EXAMPLE_KEYS = frozenset(canonical_key(board) for board in EXAMPLES)
