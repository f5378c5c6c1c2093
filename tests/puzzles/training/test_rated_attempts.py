import pytest
from django.urls import reverse

from puzzles.training import record
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player
from tests.puzzles.training.training import deal, finish

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_rated_attempt_works_at_its_own_address():
    attempt = deal(ada := make_player())
    api = Api(ada)
    assert '"stake": "rating"' in api.client.get(attempt.get_absolute_url()).text
    finish(attempt, None)
    result = api.client.get(reverse("attempt_result", args=[attempt.pk])).text
    assert f">{record.standing_of(ada, NOON).rating - 1500}</b>" in result


def test_a_board_in_play_gets_no_free_answer_but_its_own_hint():
    attempt = deal(ada := make_player())
    api, board = Api(ada), {"board": attempt.puzzle.rows}
    for route in ("solve/", "practice/"):
        assert_error(api.post(route, board), 403, "rated_board")
    assert api.submit(reverse("play_again", args=[attempt.pk])).status_code == 403
    assert api.post(f"attempts/{attempt.pk}/hint/").status_code == 200
    finish(attempt)
    assert api.post("solve/", board).status_code == 200
