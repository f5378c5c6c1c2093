from itertools import combinations
from random import Random

import pytest

from solver import Board, BoardError, Geometry, solve
from solver.geometry import cells_of
from solver.marks import Reading, read_marks
from solver.shapes import with_shape

ONE_GUESS = Board(Geometry(5, 5)).press(1, 7, 14, 20, 24)


def test_the_first_wrong_mark_is_named_in_the_order_of_making():
    assert read_marks(ONE_GUESS, [1, 12, 0]) == Reading("wrong-mark", 12, (10, 11, 12, 13, 14))
    assert read_marks(ONE_GUESS, [1], [0, 7]).verdict == "wrongly-ruled-out"


def test_the_next_mark_follows_the_side_that_the_player_began_on():
    assert read_marks(ONE_GUESS, [1]) == Reading("forced", 7, (0, 1, 2, 3, 4), 2)
    assert read_marks(ONE_GUESS, [20]) == Reading("forced", 1, (0, 5, 10, 15, 20), 0)
    two_on_top = Board(Geometry(6, 6)).press(0, 3, 26, 29, 30, 33, 35)
    reading = read_marks(two_on_top, [3])
    assert (reading.verdict, reading.cell, reading.area) == ("guess", 0, (0, 1, 2, 3, 4, 5))


@pytest.mark.parametrize("seed", range(8))
def test_marks_are_wrong_only_if_no_shortest_solution_fits_them(seed):
    rng = Random(seed)
    board = Board(Geometry(4, 4)).press(*rng.sample(range(16), 7))
    every = combinations(range(16), solve(board).length)
    shortest = [set(cells) for cells in every if board.press(*cells).is_solved]
    for solution in shortest:
        assert read_marks(board, list(solution)).verdict == "complete"
    for _ in range(60):
        mark, other, *out = rng.sample(range(16), 4)
        marks = [mark, other][: rng.randint(1, 2)]
        fitting = [one for one in shortest if one.issuperset(marks) and one.isdisjoint(out)]
        reading = read_marks(board, marks, out)
        assert reading.verdict.startswith("wrong") == (not fitting)
        if reading.verdict in ("guess", "forced"):
            assert any(reading.cell in one - set(marks) for one in fitting)


@pytest.mark.parametrize(
    "geometry",
    [
        Geometry(10, 10),
        Geometry(5, 5, holes=0b1000001000000),
        Geometry(10, 10, wrap=True),
        with_shape(Geometry(6, 6), "knight"),
    ],
    ids=["plain", "holes", "wrap", "knight"],
)
def test_following_the_readings_reaches_par_and_each_clue_would_end_black(geometry):
    board = Board(geometry).press(*Random(1).sample(cells_of(geometry.tokens), 9))
    marks = []
    while (reading := read_marks(board, marks)).verdict != "complete":
        assert geometry.flips[reading.cell] >> reading.clue & 1
        assert reading.verdict == "guess" or board.press(*marks).black >> reading.clue & 1
        marks.append(reading.cell)
    assert board.press(*marks).is_solved
    assert len(marks) == solve(board).length


def test_an_unsolvable_board_is_refused():
    with pytest.raises(BoardError, match="par is proven"):
        read_marks(Board(Geometry(4, 4), 1), [0])
