"""The boards that the first track of the course teaches on, each made by its shortest solution."""

from solver import Board, Geometry
from solver.shapes import with_shape

_FIVE, _SIX = Board(Geometry(5, 5)), Board(Geometry(6, 6))

TWO_CROSSES = _FIVE.press(6, 18)
EDGE_CROSSES = _FIVE.press(2, 16, 19)
FALSE_CROSS = _SIX.press(7, 15, 26)
TWO_CORNERS = _FIVE.press(0, 18, 21)
FROM_THE_TOP = _FIVE.press(8, 9, 10, 16, 23)
FROM_THE_LEFT = _FIVE.press(1, 3, 12, 24)
IN_PENCIL = _FIVE.press(8, 10, 14, 22)
WHITEST_EDGE = _FIVE.press(0, 11, 12, 23)
SECOND_EDGE = _FIVE.press(2, 6, 7, 14, 21)
ONE_GUESS = _FIVE.press(3, 10, 14, 21, 24)
WRONG_GUESS = _FIVE.press(1, 7, 14, 20, 24)
TWO_GUESSES = _SIX.press(0, 3, 26, 29, 30, 33, 35)
MIRRORED = _SIX.press(0, 5, 13, 16, 18, 23, 31, 34)
WITH_A_HOLE = Board(Geometry(5, 5, holes=1 << 12)).press(6, 14, 17, 20)
WRAPPED = Board(Geometry(5, 5, wrap=True)).press(10, 18, 21)
FLIPS_AN_X = Board(with_shape(_FIVE.geometry, "diagonal")).press(6, 18)
FLIPS_A_BLOCK = Board(with_shape(_FIVE.geometry, "square")).press(6, 13)
FLIPS_AS_A_KNIGHT = Board(with_shape(_FIVE.geometry, "knight")).press(11, 18)
TO_FIX = _FIVE.press(3, 7, 8, 15, 16)

COURSE_EXAMPLES = (
    TWO_CROSSES,
    EDGE_CROSSES,
    FALSE_CROSS,
    TWO_CORNERS,
    FROM_THE_TOP,
    FROM_THE_LEFT,
    IN_PENCIL,
    WHITEST_EDGE,
    SECOND_EDGE,
    ONE_GUESS,
    WRONG_GUESS,
    TWO_GUESSES,
    MIRRORED,
    WITH_A_HOLE,
    WRAPPED,
    FLIPS_AN_X,
    FLIPS_A_BLOCK,
    FLIPS_AS_A_KNIGHT,
    TO_FIX,
)
