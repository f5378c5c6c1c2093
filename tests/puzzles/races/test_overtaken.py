"""Of two identical requests, the one that read the clock first can get the lock second."""

from datetime import timedelta

import pytest

from puzzles.races import hosting
from puzzles.rush import starting
from puzzles.web.api.base import ApiView
from tests.api_client import Api
from tests.factories import NOON, make_player
from tests.race_factories import GO, make_race

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def twice(monkeypatch):
    """Both answers, when the second request read the clock a moment before the first."""

    def send(api, path, body=None):
        first, initial = api.post(path, body).json(), ApiView.initial

        def early(view, *args, **kwargs):
            initial(view, *args, **kwargs)
            view.now -= timedelta(milliseconds=30)

        monkeypatch.setattr(ApiView, "initial", early)
        return first, api.post(path, body).json()

    return send


def test_resuming_a_rush(twice):
    ada = make_player()
    first, second = twice(Api(ada), "rush/", {"resume": True})
    assert first == second
    assert starting.rushes_of(ada).count() == 1


def test_starting_a_race(twice):
    race = make_race(make_player())
    first, second = twice(Api(race.host), f"races/{race.code}/start/")
    assert first == second


def test_ending_a_race(twice, clock):
    race = make_race(make_player())
    hosting.start(race.host, race, NOON)
    clock.move_to(GO + timedelta(seconds=10))
    first, second = twice(Api(race.host), f"races/{race.code}/end/")
    assert first == second


def test_making_a_challenge(twice):
    body = {"boards": ["bb/bw"], "live": False, "key": "one form"}
    first, second = twice(Api(make_player()), "races/", body)
    assert first == second
