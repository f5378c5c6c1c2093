from collections import Counter
from random import Random

import pytest
from hypothesis import given

from solver import Board, BoardError, Geometry
from solver.difficulty import MAX_SCORE_PER_PRESS, Difficulty, rate
from solver.generator import generate
from solver.symmetry import orientations
from tests.solver.strategies import boards


@pytest.mark.parametrize("side", [7, 10])
def test_crosses_in_plain_view_are_easy_at_any_size(side):
    board = Board(Geometry(side, side)).press(side + 1, side + 5, 5 * side + 3)
    assert rate(board) == Difficulty("easy", 3.0, 3, 0.0, 0.0)


def test_crosses_that_hide_each_other_are_harder():
    # Four presses in a square make 20 turns and leave 12 tokens black.
    rating = rate(Board(Geometry(7, 7)).press(16, 17, 23, 24))
    assert rating.hidden == pytest.approx(0.4)
    assert rating.score >= 5.6


def test_a_board_where_no_press_looks_helpful_misleads_entirely():
    rating = rate(Board.parse("wwwww/wwwww/wwbww/wwwww/wwwww"))
    assert (rating.label, rating.par, rating.misleading) == ("expert", 11, 1)


@given(boards(solvable=True))
def test_a_rating_is_bounded_by_par_and_ignores_orientation(board):
    (rating,) = {rate(turned) for turned in orientations(board)}
    assert rating.par <= rating.score <= rating.par * MAX_SCORE_PER_PRESS


def test_an_unsolvable_board_has_no_rating():
    with pytest.raises(BoardError, match="unsolvable"):
        rate(Board.parse("bw"))


@pytest.mark.parametrize(
    ("side", "par", "usual"),
    [
        (4, (3, 4), "easy"),
        (4, (5, 6), "medium"),
        (5, (5, 6), "medium"),
        (5, (7, 8), "hard"),
        (6, (8, 9), "hard"),
        (7, (9, 11), "hard"),
        (9, (12, 16), "expert"),
    ],
)
def test_the_default_week_runs_from_easy_to_expert(side, par, usual):
    rng, geometry = Random(0), Geometry(side, side)
    made = [generate(geometry, par=par, symmetric=side > 7, rng=rng) for _ in range(100)]
    assert Counter(rate(board).label for board in made).most_common(1)[0][0] == usual
