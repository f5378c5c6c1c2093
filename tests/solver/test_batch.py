import tracemalloc
from random import Random

import numpy as np
import pytest
from hypothesis import given

from solver import BoardError, BudgetExceeded, Geometry, solve, solve_many
from tests.solver.strategies import geometries, random_board, random_solvable


def assert_same_as_solve(geometry, /, **options):
    rng = Random(0)
    boards = [make(geometry, rng) for make in (random_board, random_solvable) * 8]
    array = np.array([[[cell == "b" for cell in row] for row in board.rows] for board in boards])
    lengths, presses = solve_many(array, **options)
    assert (presses.shape, presses.dtype) == (array.shape, bool)
    for board, length, pressed in zip(boards, lengths, presses, strict=True):
        result = solve(board)
        assert length == (result.length if result.solvable else -1)
        assert tuple(np.flatnonzero(pressed)) == (result.cells or ())


@pytest.mark.parametrize("size", [(1, 1), (5, 5), (5, 3), (8, 8), (9, 9), (10, 10), (19, 19)])
@pytest.mark.parametrize("wrap", [False, True])
def test_rectangles(size, wrap):
    assert_same_as_solve(Geometry(*size, wrap=wrap), wrap=wrap)


@given(geometries(max_side=9, max_cells=81))
def test_holes_and_shapes(geometry):
    assert_same_as_solve(geometry, geometry=geometry)


def test_every_4x4_board_across_several_chunks():
    boards = (np.arange(65_536)[:, None] >> np.arange(16) & 1).reshape(-1, 4, 4)
    lengths, presses = solve_many(boards)
    assert np.bincount(lengths + 1).tolist() == [61_440, 1, 16, 120, 560, 1387, 1440, 540, 32]
    assert (presses.sum(axis=(1, 2)) == lengths.clip(0)).all()


def test_lists_views_and_no_boards():
    assert solve_many([[[1, 1], [1, 0]]])[0].tolist() == [1]
    assert solve_many(np.ones((3, 8, 8), bool)[::2, ::2, 2:6])[0].tolist() == [4, 4]
    assert [part.shape for part in solve_many(np.zeros((0, 5, 5), bool))] == [(0,), (0, 5, 5)]


def test_working_memory_does_not_grow_with_the_boards():
    boards = np.ones((500_000, 5, 5), bool)
    tracemalloc.start()
    lengths, presses = solve_many(boards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - lengths.nbytes - presses.nbytes < 4_000_000


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        (np.zeros((4, 4), bool), {}, "shape"),
        (np.zeros((1, 33, 4), bool), {}, "not 4×33"),
        ([[[0, 1], [1]]], {}, "one size"),
        ([[[0, 2]]], {}, "nothing else"),
        ([[["b", "w"]]], {}, "nothing else"),
        ([[[0, 1]]], {"geometry": Geometry(1, 2)}, "do not fit"),
        ([[[0, 1]]], {"geometry": Geometry(2, 1, holes=0b10)}, "hole"),
    ],
)
def test_bad_arrays_are_refused(boards, options, cause):
    with pytest.raises(BoardError, match=cause):
        solve_many(boards, **options)


def test_lengths_that_could_not_be_proven_are_refused():
    with pytest.raises(BudgetExceeded, match="Use solve"):
        solve_many(np.zeros((1, 20, 20), bool), wrap=True)
