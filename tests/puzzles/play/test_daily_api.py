import json
import re
from datetime import timedelta

import pytest

from puzzles.models import Attempt, Daily
from tests.api_client import Api, assert_error
from tests.factories import TODAY, at, days_ago, make_daily, make_player, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

TOMORROW = TODAY + timedelta(days=1)


def test_the_daily_tells_what_is_public_and_starting_twice_gives_one_attempt():
    daily, api = make_daily(), Api()
    assert api.get("daily/").json() == {
        "number": 1,
        "date": "2027-02-03",
        "width": 6,
        "height": 6,
        "par": 5,
        "difficulty": daily.puzzle.difficulty,
        "title": "",
        "author": "",
        "void_notice": None,
        "next_at": "2027-02-04T00:00:00Z",
        "attempt": None,
    }
    attempt = api.start(daily)
    assert api.start(daily)["id"] == attempt["id"]
    assert api.get(f"daily/{TODAY}/").json()["attempt"] == attempt["id"]


@pytest.mark.parametrize("day", [TOMORROW, days_ago(1), "2027-02-30", "0001-01-01", "9999-12-31"])
def test_future_empty_and_impossible_dates_are_not_found(day):
    make_daily(TOMORROW, published=False)
    api = Api()
    assert_error(api.get(f"daily/{day}/"), 404, "not_found")
    assert_error(api.get(f"daily/{day}/leaderboard/"), 404, "not_found")
    assert_error(api.post(f"daily/{day}/attempt/"), 404, "not_found")
    page = api.client.get(f"/daily/{day}/", follow=True)
    if day in (days_ago(1), "0001-01-01"):
        assert page.redirect_chain == [(f"/archive/?month={TODAY:%Y-%m}", 302)]
        assert "There was no puzzle on" in page.text
    else:
        assert page.status_code == 404
    assert not Daily.objects.filter(date__lt=TODAY).exists()
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(("finish", "ranked"), [((0, 2), True), ((0, 59), True), ((1, 0), False)])
def test_an_attempt_begun_before_midnight_counts_until_the_day_closes(clock, finish, ranked):
    daily, api = make_daily(), Api(make_player())
    clock.move_to(at(TODAY, 23, 58))
    attempt = api.start(daily)
    clock.move_to(at(TOMORROW, *finish))
    assert ("Yesterday’s puzzle still counts" in api.client.get("/").text) is ranked
    assert api.press(attempt, daily.puzzle.solution).json()["ranked"] is ranked
    assert api.get(f"daily/{TODAY}/leaderboard/").json()["count"] == int(ranked)
    new_day = api.get("daily/").json()
    assert (new_day["number"], new_day["attempt"]) == (2, None)


def test_an_attempt_begun_after_midnight_is_unranked(clock):
    daily, api = make_daily(), Api(make_player())
    clock.move_to(at(TOMORROW, 0, 1))
    done = api.press(api.start(daily), daily.puzzle.solution).json()
    assert (done["state"], done["ranked"], done["rank"]) == ("solved", False, None)


def test_a_replay_waits_for_the_first_attempt_and_never_ranks():
    daily, api = make_daily(), Api(make_player())
    assert_error(api.post(f"daily/{TODAY}/replay/"), 409, "first_attempt_open")
    first = api.start(daily)
    assert_error(api.post(f"daily/{TODAY}/replay/"), 409, "first_attempt_open")
    api.post(f"attempts/{first['id']}/give-up/")
    replay = api.post(f"daily/{TODAY}/replay/").json()
    assert replay["id"] != first["id"]
    assert api.press(replay, daily.puzzle.solution).json()["ranked"] is False
    assert api.get(f"daily/{TODAY}/leaderboard/").json()["count"] == 0


def test_equal_scores_share_a_rank_and_are_listed_fastest_first():
    daily = make_daily(par=8)
    for name, over, seconds in [("e", 4, 1), ("c", 2, 20), ("a", 0, 99), ("d", 2, 30), ("b", 2, 9)]:
        play(make_player(name), daily, over, seconds=seconds)
    table = Api().get(f"daily/{TODAY}/leaderboard/").json()
    assert [(row["rank"], row["player"], row["score"]) for row in table["results"]] == [
        (1, "a", 8),
        (2, "b", 10),
        (2, "c", 10),
        (2, "d", 10),
        (5, "e", 12),
    ]


def test_nothing_read_before_finishing_gives_the_answer_away():
    daily = make_daily()
    future = make_daily(TOMORROW, published=False).puzzle
    rival = play(make_player("rival"), daily, over_par=1)
    api = Api()

    def everything(*more):
        paths = ["/", f"/daily/{TODAY}/", "/archive/", "/practice/", "/leaderboards/", *more]
        paths += [f"/solves/{rival.pk}/", f"/solves/{rival.pk}/result/"]
        api_paths = ["daily/", f"daily/{TODAY}/leaderboard/", f"solves/{rival.pk}/", "me/"]
        paths += [f"/api/v1/{path}" for path in api_paths]
        return re.sub(r"\s", "", "".join(api.client.get(path).text for path in paths))

    def holds(text, value):
        return json.dumps(value, separators=(",", ":"))[1:-1] in text

    assert not holds(everything(), daily.puzzle.board.rows)
    own = f"attempts/{api.start(daily)['id']}/"
    paths = [f"/{own}", f"/{own}result/", f"/api/v1/{own}", f"/api/v1/{own}review/"]
    seen = everything(*paths)
    assert holds(seen, daily.puzzle.board.rows)
    for secret in (daily.puzzle.solution, rival.presses, future.board.rows, future.rows):
        assert not holds(seen, secret)
    assert "distances" not in seen

    api.post(f"{own}give-up/")
    seen = everything(*paths)
    assert holds(seen, daily.puzzle.solution)
    assert holds(seen, rival.presses)
