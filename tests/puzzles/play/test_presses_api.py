from datetime import timedelta

import pytest
from django.test import Client

from puzzles.boards.scoring import MAX_PRESSES
from puzzles.models import Attempt
from tests.api_client import Api, assert_error
from tests.factories import make_daily, make_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

BOARD = "bbw/bwb/wbb"
SOLUTION = [0, 8]


@pytest.fixture
def api():
    return Api()


@pytest.fixture
def attempt(api):
    return api.start(make_daily(board=BOARD))


def stored(attempt):
    return Attempt.objects.filter(pk=attempt["id"]).values().get()


def test_the_server_replays_scores_and_times(api, attempt, clock):
    assert attempt["board"] == BOARD.split("/")
    assert (attempt["par"], attempt["state"], attempt["presses"]) == (2, "playing", [])
    api.press(attempt, [4, 4])
    clock.shift(timedelta(seconds=42))
    body = {"offset": 2, "cells": SOLUTION, "score": 1, "elapsed_ms": 1, "state": "given_up"}
    done = api.post(f"attempts/{attempt['id']}/presses/", body).json()
    assert (done["state"], done["score"], done["elapsed_ms"]) == ("solved", 3, 42_000)
    assert (done["ranked"], done["rank"]) == (False, 1)
    clock.shift(timedelta(hours=1))
    assert api.get(f"attempts/{attempt['id']}/").json() == done


def test_resending_and_overlapping_count_each_press_once(api, attempt):
    for offset, cells in [(0, [1, 2]), (0, [1, 2]), (1, [2, 3]), (0, [1]), (3, [])]:
        assert api.press(attempt, cells, offset).status_code == 200
    assert stored(attempt)["presses"] == [1, 2, 3]


def test_a_batch_that_runs_past_the_win_stops_there_and_can_be_resent(api, attempt):
    first, again = (api.press(attempt, [*SOLUTION, 1, 2]) for _ in range(2))
    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json() == again.json()
    assert (first.json()["presses"], first.json()["state"]) == (SOLUTION, "solved")


@pytest.mark.parametrize(
    ("last_two", "state"), [([1, 1], "given_up"), (SOLUTION, "solved")], ids=["loses", "wins"]
)
def test_the_two_thousandth_press_ends_the_attempt(api, attempt, last_two, state):
    done = api.press(attempt, [4] * (MAX_PRESSES - 2) + last_two + [5]).json()
    assert (len(done["presses"]), done["state"]) == (MAX_PRESSES, state)


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        ({"offset": 1, "cells": [2, 9]}, 400, "bad_cell", "Cell 9"),
        ({"offset": 1, "cells": [10**30]}, 400, "bad_cell", "3×3"),
        ({"offset": 1, "cells": [-1]}, 400, "invalid", "cells[0]"),
        ({"offset": 1, "cells": [2, "3"]}, 400, "invalid", "cells[1]"),
        ({"offset": 1, "cells": [True]}, 400, "invalid", "cells[0]"),
        ({"offset": 1, "cells": [2.5]}, 400, "invalid", "cells[0]"),
        ({"offset": 1, "cells": [None]}, 400, "invalid", "cells[0]"),
        ({"offset": 1, "cells": "23"}, 400, "invalid", "cells"),
        ({"offset": 1, "cells": [0] * 5000}, 400, "invalid", "cells"),
        ({"offset": "1", "cells": [2]}, 400, "invalid", "offset"),
        ({"cells": [2]}, 400, "invalid", "offset"),
        ("[1, 2]", 400, "invalid", "dictionary"),
        ("null", 400, "invalid", "data"),
        ('{"offset": 1, "cells": [2', 400, "parse_error", "JSON"),
        (b"\xff\xfe{", 400, "parse_error", "JSON"),
        ({"offset": 2, "cells": [2]}, 409, "gap", "offset"),
        ({"offset": 0, "cells": [2, 3]}, 409, "disagreement", "differ"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(api, attempt, body, status, code, cause):
    api.press(attempt, [1])
    before = stored(attempt)
    response = api.post(f"attempts/{attempt['id']}/presses/", body)
    assert_error(response, status, code)
    assert cause in response.json()["detail"]
    assert stored(attempt) == before


def test_a_hole_cannot_be_pressed(api):
    attempt = api.post("practice/", {"board": "bb_/bww/www"}).json()
    assert_error(api.press(attempt, [2]), 400, "bad_cell")


@pytest.mark.parametrize("ending", ["solve", "give up"])
def test_new_presses_after_the_end_are_refused(api, attempt, ending):
    presses = SOLUTION if ending == "solve" else [1, 2]
    api.press(attempt, presses)
    if ending == "give up":
        assert api.post(f"attempts/{attempt['id']}/give-up/").json()["state"] == "given_up"
    before = stored(attempt)
    assert_error(api.press(attempt, [3], offset=2), 409, "ended")
    assert_error(api.post(f"attempts/{attempt['id']}/hint/"), 409, "ended")
    assert api.press(attempt, presses).status_code == 200
    assert stored(attempt) == before


def test_a_solved_attempt_cannot_be_given_up(api, attempt):
    api.press(attempt, SOLUTION)
    assert_error(api.post(f"attempts/{attempt['id']}/give-up/"), 409, "ended")


def test_someone_elses_attempt_does_not_exist(attempt):
    before = stored(attempt)
    for other in (Api(), Api(make_player())):
        assert_error(other.get(f"attempts/{attempt['id']}/"), 404, "not_found")
        assert_error(other.press(attempt, [1]), 404, "not_found")
    assert stored(attempt) == before


def test_guests_and_newcomers_need_the_csrf_token(api, attempt):
    forged = api.client.post(
        f"/api/v1/attempts/{attempt['id']}/presses/",
        {"offset": 0, "cells": [1]},
        content_type="application/json",
    )
    assert_error(forged, 403, "csrf_failed")
    newcomer = Client(enforce_csrf_checks=True)
    assert_error(newcomer.post("/api/v1/practice/"), 403, "csrf_failed")
    assert "csrftoken" in newcomer.get("/").cookies
