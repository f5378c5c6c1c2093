from datetime import timedelta
from uuid import uuid4

import pytest

from puzzles.models import Attempt, Puzzle
from puzzles.players.models import Player
from puzzles.web.account_cookie import mark_of
from solver import Board, solve
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_daily, make_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def begun(**fields):
    return {"id": str(uuid4()), "board": "wbw/bbb/wbw"} | fields


def test_the_stock_has_true_pars_and_stores_nothing():
    boards = Api().get("offline/boards/").json()["boards"]
    assert [one["level"] for one in boards] == ["Easy"] * 4 + ["Medium"] * 4 + ["Hard"] * 4
    assert all(solve(Board.parse("/".join(one["board"]))).length == one["par"] for one in boards)
    assert [model.objects.count() for model in (Player, Attempt, Puzzle)] == [0, 0, 0]


def test_a_board_begun_offline_becomes_one_unranked_attempt_however_often_it_is_sent():
    api, body = Api(), begun(played_ms=42_000)
    first, again = (api.post("offline/attempts/", body).json() for _ in range(2))
    assert first == again
    solved = api.press(body, [4]).json()
    assert (solved["state"], solved["kind"], solved["ranked"]) == ("solved", "practice", False)
    assert solved["elapsed_ms"] == 42_000
    assert (Attempt.objects.count(), Player.objects.count()) == (1, 1)


def test_a_claimed_time_reaches_back_an_hour_at_most():
    Api().post("offline/attempts/", begun(played_ms=10**30))
    assert Attempt.objects.get().started_at == NOON - timedelta(hours=1)


def test_another_players_id_is_refused_and_makes_no_guest():
    body = begun()
    Api(make_player()).post("offline/attempts/", body)
    for other in (Api(), Api(make_player("grace"))):
        assert_error(other.post("offline/attempts/", body), 409, "id_taken")
    assert Player.objects.count() == 2


def test_an_accounts_board_reaches_nobody_else():
    ada = make_player()
    body = begun(account=mark_of(ada))
    for other in (Api(), Api(make_player("grace"))):
        assert_error(other.post("offline/attempts/", body), 403, "other_player")
    assert Api(ada).post("offline/attempts/", body).status_code == 200
    assert Attempt.objects.get().player == ada


def test_it_is_no_way_to_practise_the_open_daily():
    body = begun(board=make_daily().puzzle.rows)
    assert_error(Api().post("offline/attempts/", body), 403, "open_daily")
