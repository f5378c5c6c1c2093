import pytest

from solver import Board, Geometry
from tests.puzzles.play.test_hints_api import practise

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

BOARD = Board(Geometry(5, 5)).press(1, 7, 14, 20, 24)


@pytest.mark.parametrize(
    ("body", "verdict", "cell", "words"),
    [
        ({"marks": [0, 10]}, "wrong-mark", 0, "The mark at column 1, row 1 is wrong."),
        ({"ruled_out": [0, 1]}, "wrongly-ruled-out", 1, "Rub out the × at column 2, row 1."),
        ({"marks": [5], "ruled_out": [1], "guesses": [1]}, "wrongly-ruled-out", 1, "row 1."),
        ({"marks": [1], "ruled_out": [0]}, "forced", 7, "Mark the token at column 3, row 2."),
        ({"marks": [24, 1, 7, 14, 20]}, "complete", None, "Play them."),
    ],
)
def test_a_hint_reads_the_marks_and_counts_as_help(body, verdict, cell, words):
    post, attempt = practise(BOARD)
    said = post("hint", body).json()["on_marks"]
    assert (said["verdict"], said["cell"]) == (verdict, cell)
    assert said["press"].endswith(words)
    attempt.refresh_from_db()
    assert attempt.hinted


def test_marks_are_read_from_the_position_reached():
    post, _ = practise(BOARD, [1, 7, 14])
    assert post("hint").json()["on_marks"] is None
    assert post("hint", {"marks": [20, 24]}).json()["on_marks"]["verdict"] == "complete"


@pytest.mark.parametrize(
    "body",
    [
        {"marks": [25]},
        {"marks": [-1]},
        {"marks": ["1"]},
        {"marks": [1, 1]},
        {"marks": [1], "ruled_out": [1]},
        {"ruled_out": list(range(101))},
    ],
)
def test_bad_marks_are_refused_and_cost_nothing(body):
    post, attempt = practise(BOARD)
    assert post("hint", body).status_code == 400
    attempt.refresh_from_db()
    assert not attempt.assisted
