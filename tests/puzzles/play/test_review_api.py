import pytest

from puzzles.core import days
from solver import Board, solve
from solver.coach import explain
from tests.api_client import Api, assert_error
from tests.factories import PASSWORD, TODAY, make_daily, make_player, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

ALL_BLACK = "/".join(["bbbbb"] * 5)


@pytest.mark.parametrize("detour", [[], [0, 7, 12, 13]])
def test_every_hint_cuts_the_distance_by_one(detour):
    api = Api()
    attempt = api.post("practice/", {"board": ALL_BLACK}).json()
    attempt = api.press(attempt, detour).json()
    needed = solve(Board.parse(ALL_BLACK).press(*detour)).length
    while attempt["state"] == "playing":
        cell = api.post(f"attempts/{attempt['id']}/hint/").json()["cell"]
        attempt = api.press(attempt, [cell], len(attempt["presses"])).json()
    distances = api.get(f"attempts/{attempt['id']}/review/").json()["distances"]
    assert distances[0] == 15
    assert distances[len(detour) :] == list(range(needed, -1, -1))


def test_a_hint_costs_the_rank_and_keeps_the_streak():
    daily, api = make_daily(), Api(make_player())
    attempt = api.start(daily)
    assert api.post(f"attempts/{attempt['id']}/hint/").json()["cell"] in daily.puzzle.solution
    done = api.press(attempt, daily.puzzle.solution).json()
    assert (done["assisted"], done["ranked"], done["rank"]) == (True, False, None)
    assert api.get("me/").json()["streak"] == 1


def test_the_review_waits_for_the_end_of_the_attempt():
    api = Api()
    attempt = api.post("practice/", {"board": "wbbb/wbbw/bbww/wwbb"}).json()
    path = f"attempts/{attempt['id']}/review/"
    assert_error(api.get(path), 403, "withheld")
    api.press(attempt, [2, 0, 0, 9, 14])
    assert api.get(path).json() == {
        "distances": [3, 2, 3, 2, 1, 0],
        "solution": [2, 9, 14],
        "explanation": explain(Board.parse("wbbb/wbbw/bbww/wwbb")).as_json(),
    }


def test_a_rivals_solve_opens_to_everyone_when_the_day_closes(clock):
    solved = play(make_player("rival"), make_daily(), over_par=1)
    api, path = Api(), f"solves/{solved.pk}/"
    assert_error(api.get(path), 403, "withheld")
    clock.move_to(days.closes_at(TODAY))
    seen = api.get(path).json()
    assert (seen["player"], seen["presses"]) == ("rival", solved.presses)
    assert seen["distances"] == [5, 6, 5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize("give_up", [True, False])
def test_a_guest_attempt_turned_replay_helps_no_open_first_attempt(give_up):
    daily = make_daily()
    ada = Api(make_player("ada"))
    ada.press(ada.start(daily), [0])
    guest = Api()
    path = f"attempts/{guest.start(daily)['id']}/"
    if give_up:
        guest.post(f"{path}give-up/")
    guest.post("account/login/", {"name": "ada", "password": PASSWORD})
    assert guest.get(path).json()["kind"] == "replay"
    assert_error(guest.get(f"{path}review/"), 403, "withheld")
    if give_up:
        assert "best-solution" not in guest.client.get(f"/{path}result/").text
    else:
        assert_error(guest.post(f"{path}hint/"), 403, "withheld")
