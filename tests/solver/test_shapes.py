from random import Random

import pytest

from solver import Board, Geometry, OptionError
from solver.generator import with_holes
from solver.shapes import SHAPES, shape_name, twists, with_shape
from solver.symmetry import orientations


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("cross", "wwwww/wwbww/wbbbw/wwbww/wwwww"),
        ("diagonal", "wwwww/wbwbw/wwbww/wbwbw/wwwww"),
        ("square", "wwwww/wbbbw/wbbbw/wbbbw/wwwww"),
        ("knight", "wbwbw/bwwwb/wwbww/bwwwb/wbwbw"),
    ],
)
def test_what_a_press_turns(name, picture):
    assert str(Board(with_shape(Geometry(5, 5), name)).press(12)) == picture


def test_a_shape_wraps_and_skips_holes():
    geometry = with_shape(Geometry(4, 4, holes=1 << 5, wrap=True), "diagonal")
    assert str(Board(geometry).press(0)) == "bwww/w_wb/wwww/wbwb"


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("wrap", [False, True])
def test_a_name_is_recognised_after_cutting_holes_and_turning(name, wrap):
    geometry = with_holes(with_shape(Geometry(6, 5, wrap=wrap), name), 3, Random(0))
    assert {shape_name(turned.geometry) for turned in orientations(Board(geometry))} == {name}
    assert len(twists(geometry)) == 1 + wrap + (name != "cross")


def test_the_cross_is_the_plain_board():
    assert with_shape(with_shape(Geometry(5, 5), "knight"), "cross") == Geometry(5, 5)
    assert twists(Geometry(5, 5)) == []


def test_shapes_of_a_boards_own_have_no_name():
    geometry = Geometry(2, 1, shapes=(0b11, 0b10))
    assert shape_name(geometry) is None
    assert "different patterns" in twists(geometry)[0]


def test_an_unknown_shape_is_refused():
    with pytest.raises(OptionError, match="one of cross, diagonal, square, knight, not 'star'"):
        with_shape(Geometry(5, 5), "star")
