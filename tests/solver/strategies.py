"""Boards for property tests, and answers found by trying every set of presses."""

from hypothesis import strategies as st

from solver import Board, Geometry
from solver.geometry import cells_of

SAMPLE = Board.from_rows(["wbbb", "wbbw", "bbww", "wwbb"])


def all_black(width, height=None, **options):
    return Board(Geometry(width, height or width, **options)).inverted()


def random_board(geometry, rng):
    return Board(geometry, rng.getrandbits(geometry.size) & geometry.tokens)


def random_solvable(geometry, rng):
    return Board(geometry).press(*cells_of(random_board(geometry, rng).black))


@st.composite
def geometries(draw, max_side=5, max_cells=20, shapes=True):
    rng = draw(st.randoms(use_true_random=True))
    width = rng.randint(1, max_side)
    height = rng.randint(1, min(max_side, max_cells // width))
    size = width * height
    holes = rng.getrandbits(size) & rng.getrandbits(size) & ~1 if draw(st.booleans()) else 0
    own = None
    if shapes and rng.random() < 0.3:
        own = tuple(rng.getrandbits(size) & rng.getrandbits(size) for _ in range(size))
    return Geometry(width, height, holes, draw(st.booleans()), own)


@st.composite
def boards(draw, solvable=False, **limits):
    geometry, rng = draw(geometries(**limits)), draw(st.randoms(use_true_random=True))
    make = random_solvable if solvable or rng.random() < 0.5 else random_board
    return make(geometry, rng)


def every_solution(board):
    outcomes = [(board.black, 0)]
    for cell in cells_of(board.geometry.tokens):
        flip = board.geometry.flips[cell]
        outcomes += [(black ^ flip, presses | 1 << cell) for black, presses in outcomes]
    return [presses for black, presses in outcomes if not black]
