import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.training.glicko import Rating, after_games, after_rest

ratings = st.builds(Rating, st.floats(0, 4000), st.floats(20, 350), st.floats(0.02, 0.1))


def test_glickmans_worked_example():
    games = [
        (Rating(1400, 30, 0.06), 1),
        (Rating(1550, 100, 0.06), 0),
        (Rating(1700, 300, 0.06), 0),
    ]
    after = after_games(Rating(1500, 200, 0.06), games)
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


@given(ratings, ratings)
def test_a_win_raises_a_rating_and_a_loss_lowers_it(own, opponent):
    loss, half, win = (after_games(own, [(opponent, score)]).rating for score in (0, 0.5, 1))
    assert loss <= own.rating <= win
    assert loss < half < win


def test_rest_widens_only_the_deviation():
    assert after_rest(Rating(1500, 200, 0.06), 1) == pytest.approx((1500, 200.27, 0.06), abs=0.01)
