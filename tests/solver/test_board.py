import pickle
import subprocess
import sys
import weakref

import pytest
from hypothesis import given

from solver import Board, BoardError, Geometry
from solver.geometry import CACHED_LARGE, CACHED_SMALL
from solver.gf2 import eliminate
from tests.solver.strategies import boards


@pytest.mark.parametrize(
    ("rows", "wrap", "cell", "after"),
    [
        ("www/www/www", False, 4, "wbw/bbb/wbw"),
        ("www/www/www", False, 2, "wbb/wwb/www"),
        ("www/www/www", True, 0, "bbb/bww/bww"),
        ("w_w/www", False, 0, "b_w/bww"),
        ("ww/ww", True, 0, "bb/bw"),
        ("w", True, 0, "b"),
    ],
)
def test_a_press_turns_each_neighbour_once(rows, wrap, cell, after):
    assert str(Board.from_rows(rows.split("/"), wrap=wrap).press(cell)) == after


@pytest.mark.parametrize("cell", [-1, 1, 6])
def test_only_tokens_can_be_pressed(cell):
    with pytest.raises(BoardError, match=f"Cell {cell} "):
        Board.from_rows(["w_w", "www"]).press(cell)


@given(boards(max_side=9, max_cells=81))
def test_json_and_pickle_round_trip(board):
    described = board.as_json()
    rows = described.pop("board")
    assert Board.from_rows(rows, **described) == board
    assert pickle.loads(pickle.dumps(board)) in {board}


def test_shapes_that_are_the_usual_cross_are_not_kept():
    board = Board.from_rows(["bw"], shapes=[[0, 1], [1, 0]])
    assert board == Board.from_rows(["bw"])
    assert board.shapes is None


@pytest.mark.parametrize(
    ("rows", "shapes", "cause"),
    [
        ([], None, "not 0×0"),
        ("bw", None, "list of strings"),
        (["bw", "b"], None, "Row 2 has 1 cell"),
        (["bw", "b1"], None, "Row 2, column 2"),
        (["b" * 33], None, "not 33×1"),
        (["__"], None, "all holes"),
        (["bw"], [[0]], "2 lists"),
        (["bw"], 7, "2 lists"),
        (["bw"], [[0], [2]], "cell 1"),
        (["bw"], [[-1], [1]], "cell 0"),
        (["bw"], [[10**30], [1]], "cell 0"),
        (["bw"], [["0"], [1]], "cell 0"),
        (["bw"], [[0], None], "cell 1"),
    ],
)
def test_rows_are_read_strictly(rows, shapes, cause):
    with pytest.raises(BoardError, match=cause):
        Board.from_rows(rows, shapes=shapes)


@pytest.mark.parametrize("black", [-1, 0b10, 0b10000])
def test_only_tokens_can_be_black(black):
    with pytest.raises(BoardError, match="not a token"):
        Board(Geometry(2, 2, holes=0b10), black)


@pytest.mark.parametrize(("side", "kept"), [(3, CACHED_SMALL), (12, CACHED_LARGE)])
def test_the_geometry_cache_is_bounded(side, kept):
    # Push out what earlier tests left, since other caches may hold on to it.
    for holes in range(kept):
        eliminate(Geometry(side, side + 1, holes))
    made = [weakref.ref(eliminate(Geometry(side, side, holes))) for holes in range(2 * kept)]
    assert sum(reference() is not None for reference in made) == kept


def test_the_library_loads_no_django():
    code = "import sys, solver.generator, solver.proofs; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
