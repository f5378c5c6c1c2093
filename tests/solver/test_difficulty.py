from random import Random

import pytest
from hypothesis import given

from solver import Board, BoardError, Geometry
from solver.coach import explain
from solver.difficulty import Difficulty, rate
from solver.shapes import with_shape
from solver.symmetry import orientations
from tests.solver.strategies import boards, random_solvable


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
    assert (rating.label, rating.par, rating.misleading) == ("hard", 11, 1)


@given(boards(solvable=True))
def test_a_rating_is_bounded_by_par_and_ignores_orientation(board):
    (rating,) = {rate(turned) for turned in orientations(board)}
    assert rating.par <= rating.score <= rating.par * 2.5


def test_an_unsolvable_board_has_no_rating():
    with pytest.raises(BoardError, match="unsolvable"):
        rate(Board.parse("bw"))


@pytest.mark.parametrize(
    ("presses", "technique", "label"),
    [
        ((0, 24, 48), "crosses", "easy"),
        ((16, 17, 23), "chase", "easy"),
        (range(14, 28), "chase", "medium"),
        ((0, 1, 48), "one-guess", "medium"),
        ((3, 10, 11, 16, 21, 25, 27, 31, 37, 45), "one-guess", "hard"),
        ((0, 6, 8, 12, 42, 48), "two-guesses", "hard"),
        ((0, 1, 6, 42, 48), "two-guesses", "expert"),
        ((0, 2, 6, 14, 27, 42, 43, 48), "deep", "expert"),
    ],
)
def test_the_label_follows_technique_and_effort(presses, technique, label):
    rating = rate(Board(Geometry(7, 7)).press(*presses))
    assert (rating.technique, rating.label) == (technique, label)


@given(boards(solvable=True))
def test_a_rating_agrees_with_the_coach(board):
    rating, explanation = rate(board), explain(board)
    assert (rating.technique, rating.effort) == (explanation.technique, explanation.effort)


@pytest.mark.parametrize("shape", ["cross", "knight"])
def test_past_the_coachs_budget_a_board_is_deep_and_expert(shape):
    rating = rate(random_solvable(with_shape(Geometry(32, 32), shape), Random(0)))
    assert (rating.technique, rating.label) == ("deep", "expert")
