"""Techniques and shapes in practice, and orders that a size cannot fill."""

import pytest

from puzzles.boards import proving
from puzzles.models import Attempt, Puzzle
from puzzles.models.stock import PracticeBoard
from puzzles.play import practice
from puzzles.play.practice_notice import notice_for
from puzzles.play.views.practice import DRILLS, SHAPE_ORDERS, fields_of
from solver import Board
from solver.coach import explain
from solver.shapes import shape_name
from solver.symmetry import symmetries_of
from tests.api_client import Api, assert_error
from tests.factories import NOON

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]


def deal(**order):
    attempt = Api().post("practice/", order).json()
    board = Board.from_rows(attempt["board"], wrap=attempt["wrap"], shapes=attempt.get("shapes"))
    return attempt, board


@pytest.mark.parametrize(
    ("technique", "shape"), [("chase", "cross"), ("one-guess", "knight"), ("crosses", "diagonal")]
)
def test_a_board_is_dealt_by_technique_and_shape(technique, shape):
    attempt, board = deal(width=6, height=6, technique=technique, shape=shape)
    assert explain(board).technique == attempt["technique"] == technique
    assert (shape_name(board.geometry), "shapes" in attempt) == (shape, shape != "cross")
    assert attempt["notice"] is None


def test_symmetry_can_be_ordered_like_a_technique():
    attempt, board = deal(width=4, height=6, technique="symmetry", holes=True)
    assert symmetries_of(board)
    assert attempt["difficulty"] != "expert"


def test_the_longest_order_is_stored_whole():
    order = practice.Order(10, 10, 100, "medium", False, False, "two-guesses", "diagonal")
    assert len(order.key) <= PracticeBoard._meta.get_field("order").max_length


def test_a_board_of_ones_own_takes_a_named_shape():
    attempt, board = deal(board="bwb/wbw/bwb", shape="diagonal")
    assert (attempt["par"], shape_name(board.geometry)) == (1, "diagonal")


@pytest.mark.parametrize(
    "body",
    [
        {"width": 5, "height": 5, "technique": "luck"},
        {"width": 5, "height": 5, "shape": "star"},
        {"board": "bb/bw", "technique": "chase"},
    ],
)
def test_a_wrong_technique_or_shape_is_named(body):
    response = Api().post("practice/", body)
    assert_error(response, 400, "invalid")
    assert list(body)[-1] in response.json()["detail"]


def test_a_label_or_technique_that_a_size_lacks_gets_the_nearest_and_says_so():
    attempt, _ = deal(width=4, height=4, difficulty="expert")
    assert attempt["difficulty"] != "expert"
    assert attempt["notice"].startswith(
        "No “Expert” board of this kind could be found, "
        f"so here is the nearest: “{attempt['difficulty'].capitalize()}”."
    )
    attempt, board = deal(width=4, height=4, technique="deep")
    assert explain(board).technique == attempt["technique"] != "deep"
    assert "No “Deep” board" in attempt["notice"]


def test_the_page_says_so_too_and_says_when_there_is_only_one():
    api = Api()

    def page_after(**fields):
        return api.client.get(api.submit("/practice/", **fields).url).text

    assert "No “Expert” board" in page_after(width=4, height=4, challenge="expert")
    assert "only one such board" in page_after(width=3, height=3, challenge="par", par=9)
    assert "only one such board" not in page_after(width=3, height=3, challenge="par", par=4)


def test_every_button_on_the_page_deals_what_it_names():
    api = Api()
    for name, _, order in (*practice.PRESETS, *DRILLS, *SHAPE_ORDERS):
        assert api.submit("/practice/", **fields_of(order)).status_code == 302, name
        puzzle = Attempt.objects.get(puzzle__practice__order=order.key).puzzle
        assert (practice.order_like(puzzle), notice_for(order, puzzle)) == (order, None)


def test_stock_from_the_first_release_is_still_dealt():
    stored = (
        '{"width": 4, "height": 4, "par": null, "difficulty": "easy", '
        '"holes": false, "wrap": false}'
    )
    order = practice.Order(4, 4, difficulty="easy")
    puzzle = proving.proven_puzzle(Board.parse("bbww/bwww/wwww/wwww"), Puzzle.Origin.PRACTICE)
    puzzle.save()
    PracticeBoard.objects.create(puzzle=puzzle, order=stored, in_stock=True)
    assert practice.deal(order, NOON) == puzzle
    assert practice.order_like(puzzle) == order
