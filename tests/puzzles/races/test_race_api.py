"""A race through the API, as its host and its room see it."""

import pytest
from django.utils.dateparse import parse_datetime

from puzzles.models.races import Race
from solver import Board, solve
from tests.api_client import Api, assert_error
from tests.factories import make_player
from tests.race_factories import GO, after, make_race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def race():
    return make_race(make_player("host"), boards=3)


@pytest.fixture
def host(race):
    return Api(race.host)


def act(api, race, verb, **body):
    return api.post(f"races/{race.code}/{verb}/", body)


def read(api, race):
    return api.get(f"races/{race.code}/").json()


def joined(race, nickname):
    api = Api()
    assert act(api, race, "join", nickname=nickname).status_code == 200
    return api


def solve_next(api, race):
    attempt = next(each for each in read(api, race)["run"]["attempts"] if not each["outcome"])
    return api.press(attempt, list(solve(Board.from_rows(attempt["board"])).cells))


def table(api, race):
    rows = read(api, race)["standings"]
    return [(row["rank"], row["player"], row["points"], row["solved"]) for row in rows]


def test_a_race_from_nothing_to_its_results(clock):
    host = Api(make_player("host"))
    made = host.post("races/", {"count": 2, "difficulty": "easy", "seconds": 60, "name": "7B"})
    assert made.status_code == 201
    race = Race.objects.get(code=made.json()["code"])
    ada, bo = joined(race, "Ada"), joined(race, "Bo")
    lobby = read(ada, race)
    assert (lobby["name"], lobby["state"], lobby["starts_at"]) == ("7B", "waiting", None)
    assert (lobby["run"]["state"], lobby["me"]["nickname"]) == ("waiting", "Ada")

    assert_error(act(ada, race, "start"), 403, "not_host")
    started = act(host, race, "start").json()
    assert (parse_datetime(started["starts_at"]), started["run"]) == (GO, None)
    clock.move_to(after(10))
    solve_next(bo, race)
    clock.move_to(after(20))
    solve_next(ada, race)
    assert table(host, race) == [(1, "Bo", 100, 1), (2, "Ada", 100, 1)]
    solve_next(ada, race)
    assert read(ada, race)["run"]["state"] == "ended"
    assert_error(ada.get(f"races/{race.code}/results/"), 403, "withheld")

    clock.move_to(after(63))
    ended = read(bo, race)
    assert (ended["state"], ended["final"], ended["run"]["score"]) == ("ended", True, 100)
    assert table(host, race) == [(1, "Ada", 200, 2), (2, "Bo", 100, 1)]
    results = host.get(f"races/{race.code}/results/").json()
    first, second = results["boards"]
    assert [(each["player"], each["elapsed_ms"]) for each in first["solves"]] == [
        ("Bo", 10_000),
        ("Ada", 20_000),
    ]
    assert Board.from_rows(second["board"]).press(*second["solves"][0]["presses"]).is_solved
    assert (results["hardest"], second["unfinished"]) == (2, 1)
