from random import Random

import pytest
from hypothesis import given

from solver import Board, Geometry, solve
from solver.geometry import mask_of
from solver.quiet import span
from solver.repair import repair, repair_to_a_puzzle
from tests.solver.strategies import boards, random_board


def repaired(board):
    return Board(board.geometry, board.black ^ mask_of(repair(board)))


@given(boards(max_cells=12))
def test_a_small_board_is_repaired_with_the_fewest_tokens(board):
    nearest = min((board.black ^ other).bit_count() for other in span(board.geometry.flips))
    assert len(repair(board)) == nearest
    assert solve(repaired(board)).solvable


@pytest.mark.parametrize(
    "geometry",
    [Geometry(30, 30), Geometry(31, 31, wrap=True), Geometry(32, 32, shapes=(3,) * 1024)],
    ids=str,
)
def test_a_large_board_is_repaired_too(geometry):
    board = random_board(geometry, Random(0))
    assert not solve(board).solvable
    assert solve(repaired(board)).solvable


def test_two_slips_in_copying_a_large_board_are_found():
    solvable = Board(Geometry(20, 20, wrap=True)).press(5, 100, 333)
    assert len(repair(Board(solvable.geometry, solvable.black ^ mask_of([42, 217])))) == 2


@given(boards(max_cells=12))
def test_a_repair_to_a_puzzle_leaves_something_to_solve(board):
    cells = repair_to_a_puzzle(board)
    if solve(board).solvable:
        assert cells == ()
    elif any(board.geometry.flips):
        assert solve(Board(board.geometry, board.black ^ mask_of(cells))).length > 0


def test_a_lone_corner_is_repaired_into_that_corners_press():
    board = Board(Geometry(5, 5), 1)
    assert (repair(board), repair_to_a_puzzle(board)) == ((0,), (1, 5))
