import pytest
from hypothesis import given

from solver import Board, Geometry, solve
from solver.symmetry import (
    SYMMETRIES,
    canonical,
    canonical_key,
    has_symmetry,
    is_symmetric,
    mirror,
    orientations,
    rotate,
)
from tests.solver.strategies import SAMPLE, boards


@pytest.mark.parametrize(
    ("board", "key"),
    [
        (SAMPLE, "f646a463a285b2ec229a7bc3ab7a6fe7"),
        (Board.from_rows(["b_w", "wwb"], wrap=True), "de95457f7ce5aac8b8ad32fa3244cf5d"),
        (
            Board.from_rows(["bw", "ww"], shapes=[[0, 1], [1], [2, 0, 3], [3]]),
            "de034e2bd1e0310800e2fdedd6efc433",
        ),
        (Board(Geometry(10, 10)).press(3, 47, 99), "e5bc7c3c3d7366d9497517f7210f5eee"),
    ],
)
def test_keys_never_change_because_databases_hold_them(board, key):
    assert canonical_key(board) == key


def test_rotate_and_mirror():
    board = Board.parse("bb_/www")
    assert (str(rotate(board)), str(mirror(board))) == ("wb/wb/w_", "_bb/www")


@given(boards())
def test_all_orientations_are_the_same_game(board):
    turned = orientations(board)
    assert {*turned} == {*orientations(rotate(board))} == {*orientations(mirror(board))}
    assert len({(canonical_key(each), canonical(each), solve(each).length) for each in turned}) == 1


def test_different_boards_have_different_keys():
    # Burnside's lemma gives 102 two-colourings of 3×3, up to rotation and reflection.
    geometries = [Geometry(3, 3), Geometry(3, 3, wrap=True)]
    keys = {canonical_key(Board(each, black)) for each in geometries for black in range(512)}
    assert len(keys) == 2 * 102


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("bwb/www/www", {"mirror"}),
        ("bww/www/bww", {"flip"}),
        ("bbw/www/wbb", {"half-turn"}),
        ("bww/www/www", {"diagonal"}),
        ("bwb/bwb", {"mirror", "flip", "half-turn", "both-mirrors"}),
        ("wbww/wwwb/bwww/wwbw", {"half-turn", "quarter-turn"}),
        ("bbw/www/www", set()),
    ],
)
def test_kinds_of_symmetry(text, kinds):
    board = Board.parse(text)
    assert {kind for kind in SYMMETRIES if has_symmetry(board, kind)} == kinds
    assert is_symmetric(board) == bool(kinds)
