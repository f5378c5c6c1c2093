import pytest

from solver import Board, Geometry
from solver.shapes import SHAPES, with_shape
from tests.api_client import Api, assert_error
from tests.puzzles.lab.test_page import opened_board, unfurled_title

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]


@pytest.mark.parametrize("shape", SHAPES)
def test_solving_and_the_lab_take_a_named_shape(client, shape):
    board = Board(with_shape(Geometry(5, 5, holes=1, wrap=True), shape)).press(3, 16)
    body = {"board": str(board), "wrap": True, "shape": shape}
    for route in ("solve/", "lab/analyse/"):
        answer = Api().post(route, body).json()
        assert (answer["cells"], answer.get("shapes")) == ([3, 16], board.shapes)
    page = client.get("/lab/", body)
    assert opened_board(page) == board.as_json()
    assert (SHAPES[shape].caption in unfurled_title(page)) == (shape != "cross")


def test_a_shape_that_is_unknown_or_given_twice_is_refused(client):
    api, board = Api(), {"board": "bw/ww"}
    assert_error(api.post("solve/", board | {"shape": "star"}), 400, "invalid")
    twice = board | {"shape": "square", "shapes": [[0], [1], [2], [3]]}
    assert_error(api.post("solve/", twice), 400, "bad_board")
    assert "The shape is one of cross," in client.get("/lab/", board | {"shape": "star"}).text


def test_an_unsolvable_board_has_no_explanation():
    body = {"board": "bwww/wwww/wwww/wwww", "explain": True}
    assert Api().post("solve/", body).json()["explanation"] is None
