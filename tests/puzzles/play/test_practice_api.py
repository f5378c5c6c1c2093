from datetime import timedelta

import pytest

from puzzles.models import Attempt, Puzzle
from puzzles.models.stock import PracticeBoard
from puzzles.play import practice
from puzzles.play.tasks import restock
from puzzles.players.models import Player
from solver import Board, solve
from solver.symmetry import canonical_key, mirror, rotate
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, at, days_ago, make_daily

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def board_of(attempt):
    return Board.from_rows(attempt["board"], wrap=attempt["wrap"], shapes=attempt.get("shapes"))


@pytest.mark.parametrize(
    "order",
    [
        {"width": 2, "height": 2},
        {"width": 10, "height": 10},
        {"width": 3, "height": 7, "par": 4},
        {"width": 4, "height": 4, "par": 7},
        {"width": 5, "height": 5, "par": 15},
        {"width": 6, "height": 6, "par": 5, "holes": True},
        {"width": 2, "height": 5, "wrap": True},
        {"width": 7, "height": 7, "difficulty": "hard", "holes": True, "wrap": True},
    ],
)
def test_a_dealt_board_fits_the_order_and_is_unranked(order):
    api = Api()
    attempt = api.post("practice/", order).json()
    board = board_of(attempt)
    assert (board.width, board.height) == (order["width"], order["height"])
    assert (board.wrap, "_" in str(board)) == ("wrap" in order, "holes" in order)
    assert attempt["par"] == solve(board).length == order.get("par", attempt["par"])
    difficulty = Attempt.objects.get().puzzle.difficulty
    assert difficulty == order.get("difficulty", difficulty)
    done = api.press(attempt, list(solve(board).cells)).json()
    assert (done["state"], done["ranked"], done["rank"]) == ("solved", False, None)


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"width": 4, "height": 4, "par": 8}, "no_such_board", "4×4"),
        ({"width": 11, "height": 4}, "invalid", "width"),
        ({"width": 4}, "invalid", "height"),
        ({"width": 4, "height": 4, "board": "bb/bw"}, "invalid", "cannot go with"),
        ({"board": "bwwww/wwwww/wwwww/wwwww/wwwww"}, "unsolvable", "(1,1)"),
        ({"board": "ww/ww"}, "already_solved", "white"),
        ({"board": "/".join(["b" * 11] * 2)}, "bad_size", "11×2"),
        ({"board": "wbbb/wbb/bbww/wwbb"}, "bad_board", "2"),
        ({"board": "bb/bw", "shapes": [[0], [9]]}, "bad_board", "Flip patterns"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_nothing_behind(body, code, cause):
    response = Api().post("practice/", body)
    assert_error(response, 400, code)
    assert cause in response.json()["detail"]
    assert not Player.objects.exists()
    assert not Puzzle.objects.filter(origin="practice").exists()


def test_a_board_keeps_its_own_flip_shapes():
    api, shapes = Api(), [[0, 3], [1], [2], [3]]
    attempt = api.post("practice/", {"board": "bw/wb", "shapes": shapes}).json()
    assert (attempt["shapes"], attempt["par"]) == (shapes, 1)
    assert api.press(attempt, [0]).json()["state"] == "solved"


def test_practice_begun_before_its_board_became_the_daily_is_declined_too(clock):
    api, tomorrow = Api(), make_daily(days_ago(-1), published=False)
    attempt = api.post("practice/", {"board": tomorrow.puzzle.rows}).json()
    clock.move_to(at(tomorrow.date))
    assert_error(api.post(f"attempts/{attempt['id']}/hint/"), 403, "open_daily")
    assert api.submit(f"/attempts/{attempt['id']}/again/").status_code == 403


def test_an_open_daily_is_declined_in_any_orientation_until_the_attempt_ends():
    daily, api = make_daily(), Api()
    attempt = api.start(daily)
    api.press(attempt, [1, 2])
    start = daily.puzzle.board
    boards = [str(board) for board in (start, rotate(start), mirror(start.press(1, 2)))]
    for board in boards:
        assert_error(api.post("practice/", {"board": board}), 403, "open_daily")
    api.post(f"attempts/{attempt['id']}/give-up/")
    assert [api.post("practice/", {"board": board}).status_code for board in boards] == [200] * 3


def test_a_scheduled_board_is_never_dealt():
    # Up to symmetry, 2×2 has two boards at par 2.
    make_daily(TODAY + timedelta(days=3), "bb/ww", published=False)
    order = practice.Order(2, 2, par=2)
    assert {practice.deal(order, NOON).key for _ in range(12)} == {
        canonical_key(Board.parse("bw/wb"))
    }


def test_presets_come_from_the_workers_stock_once_each_then_inline(monkeypatch):
    monkeypatch.setattr(practice, "STOCK_PER_PRESET", 3)
    restock()
    restock()
    assert PracticeBoard.objects.filter(in_stock=True).count() == 3 * len(practice.PRESETS)
    order = practice.Order(6, 6, difficulty="hard")
    now_scheduled, *stocked = PracticeBoard.objects.filter(order=order.key)
    make_daily(TODAY + timedelta(days=1), now_scheduled.puzzle.board, published=False)
    dealt = [practice.deal(order, NOON) for _ in range(3)]
    assert {puzzle.pk for puzzle in dealt[:2]} == {board.puzzle_id for board in stocked}
    assert dealt[2].pk != now_scheduled.puzzle_id
    assert (dealt[2].status, practice.order_like(dealt[2])) == ("verified", order)


def test_only_puzzles_that_nobody_holds_are_discarded(monkeypatch):
    monkeypatch.setattr(practice, "STOCK_PER_PRESET", 1)
    restock()
    Api().post("practice/", {"width": 2, "height": 3})
    kept = set(Puzzle.objects.all())
    practice.deal(practice.Order(2, 3), NOON)
    practice.discard_unplayed(NOON)
    assert Puzzle.objects.count() == len(kept) + 1
    practice.discard_unplayed(NOON + timedelta(days=1))
    assert set(Puzzle.objects.all()) == kept


@pytest.mark.parametrize(("side", "par", "highest"), [(4, 8, 7), (5, 20, 15), (3, 10, 9)])
def test_a_par_that_is_too_high_is_told_the_highest(side, par, highest):
    response = Api().post("practice/", {"width": side, "height": side, "par": par})
    assert_error(response, 400, "no_such_board")
    assert response.json()["detail"].endswith(f"None has a par above {highest}.")
