import pytest

from puzzles.boards import scoring


@pytest.mark.parametrize(
    ("presses", "score"),
    [([], 0), ([2, 0, 0, 9, 14], 4), ([2, 5, 9, 5, 14], 5), ([1, 2, 2, 1], 2), ([1, 1, 1], 2)],
)
def test_undo_is_free_but_gives_no_move_back(presses, score):
    assert scoring.score(presses) == score


@pytest.mark.parametrize(
    ("par", "score", "points"), [(5, 5, 100), (5, 8, 63), (1, 8, 13), (2, 3, 67), (3, 900, 10)]
)
def test_points_round_half_up_and_never_fall_below_ten(par, score, points):
    assert scoring.points(par, score) == points
