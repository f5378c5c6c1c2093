from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.models import Attempt, Puzzle
from puzzles.models.runs import Run
from puzzles.play import attempts
from puzzles.rush import ladder
from solver import Board, Geometry
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, make_daily, make_player

pytestmark = pytest.mark.usefixtures("db", "clock")


def puzzle_of(attempt):
    return Puzzle.objects.get(attempts=attempt["id"])


class Rush:
    def __init__(self, player=None):
        self.api = Api(player)
        self.id = self.api.post("rush/").json()["id"]

    def read(self):
        return self.api.get(f"runs/{self.id}/").json()

    @property
    def current(self):
        return next(each for each in self.read()["attempts"] if each["state"] == "playing")

    def clear(self, attempt=None):
        attempt = attempt or self.current
        return self.api.press(attempt, puzzle_of(attempt).solution)

    def give_up(self, attempt=None):
        return self.api.post(f"attempts/{(attempt or self.current)['id']}/give-up/")


def test_boards_rise_from_par_1_never_repeat_and_show_one_ahead():
    rush = Rush()
    for cleared in range(len(ladder.LADDER) + 2):
        run = rush.read()
        assert (run["kind"], run["state"], run["score"]) == ("rush", "playing", cleared)
        assert len(run["attempts"]) == cleared + 2
        after = rush.clear(run["attempts"][-2]).json()["run"]["attempts"]
        assert [each["number"] - cleared for each in after] == [1, 2, 3]
    pars = [each["par"] for each in run["attempts"]]
    assert (pars[0], pars[-1], pars) == (1, 11, sorted(pars))
    assert len({puzzle_of(each).key for each in run["attempts"]}) == len(pars)
    assert not Attempt.objects.filter(on_time=True).exists()


def test_spent_par_and_giving_up_are_misses_and_the_third_ends_the_run():
    rush = Rush()
    first = rush.current
    (right,) = puzzle_of(first).solution
    wrong = (right + 1) % 16
    for _ in range(2):
        missed = rush.api.press(first, [wrong, wrong, right]).json()
        assert (missed["state"], missed["presses"]) == ("given_up", [wrong])
    rush.clear()
    rush.give_up()
    never_reached = rush.read()["attempts"][-1]
    rush.give_up()
    run = rush.read()
    assert (run["state"], run["score"], run["misses"]) == ("ended", 1, 3)
    assert [each["outcome"] for each in run["attempts"]] == ["missed", "cleared", *["missed"] * 2]
    assert_error(rush.clear(never_reached), 409, "ended")
    for each in run["attempts"]:
        assert rush.api.get(f"attempts/{each['id']}/review/").status_code == 200
    assert "Missed" in rush.api.client.get(f"/attempts/{first['id']}/result/").text


def test_a_press_counts_for_two_seconds_after_the_end_and_no_worker_is_needed(clock):
    rush = Rush()
    clock.shift(182)
    assert rush.read()["state"] == "ended"
    assert rush.clear().status_code == 200
    late = rush.current
    clock.shift(0.01)
    assert_error(rush.clear(late), 409, "too_late")
    assert_error(rush.give_up(late), 409, "too_late")
    assert rush.api.get(f"attempts/{late['id']}/review/").status_code == 200
    run = rush.read()
    assert (run["score"], run["misses"], run["ended_at"]) == (1, 0, run["ends_at"])
    assert (run["attempts"][-1]["outcome"], run["attempts"][-1]["presses"]) == ("unfinished", [])


def test_nothing_but_play_of_the_current_board_changes_a_run():
    rush, other = Rush(), Api(make_player())
    before = rush.read()
    current, following = before["attempts"]
    assert_error(rush.clear(following), 409, "not_reached")
    assert_error(rush.give_up(following), 409, "not_reached")
    for aid in ("hint", "preview", "sure-method"):
        assert_error(rush.api.post(f"attempts/{current['id']}/{aid}/"), 403, "not_offered")
    assert_error(rush.api.get(f"attempts/{following['id']}/review/"), 403, "withheld")
    assert rush.api.submit(f"/attempts/{following['id']}/again/").status_code == 403
    assert rush.api.client.get(f"/attempts/{following['id']}/").url == f"/rush/{rush.id}/"
    assert_error(other.get(f"runs/{rush.id}/"), 404, "not_found")
    assert_error(other.press(current, [0]), 404, "not_found")
    assert rush.api.post(f"runs/{rush.id}/", {"score": 99}).status_code == 405
    assert other.post("rush/", {"score": 99}).json()["score"] == 0
    assert rush.read() == before


def test_a_double_tap_or_a_second_tab_resumes_and_a_fresh_start_ends_the_last(clock):
    rush = Rush()
    assert rush.api.post("rush/").json()["id"] == rush.id
    clock.shift(10)
    assert rush.api.post("rush/", {"resume": True}).json()["id"] == rush.id
    assert rush.api.client.get("/rush/").url == f"/rush/{rush.id}/"
    assert rush.api.post("rush/").json()["id"] != rush.id
    assert (rush.read()["state"], Run.objects.count()) == ("ended", 2)


def test_starting_is_rate_limited(settings):
    settings.RATE_LIMITS = True
    api = Api(make_player())
    assert [api.post("rush/").status_code for _ in range(31)] == [200] * 30 + [429]


def test_no_open_or_scheduled_daily_is_dealt():
    dailies = [
        make_daily(TODAY + timedelta(days), Board(Geometry(4, 4)).press(cell), published=not days)
        for days, cell in enumerate((0, 1, 5))
    ]
    dealt = ladder.boards_after([], 2, NOON)
    assert [puzzle.par for puzzle in dealt] == [1, 1]
    assert not {puzzle.key for puzzle in dealt} & {daily.key for daily in dailies}


def test_an_ordinary_press_asks_nothing_about_runs():
    daily, ada = make_daily(), make_player()
    attempt = attempts.start_daily(ada, daily, NOON)
    with CaptureQueriesContext(connection) as queries:
        attempts.add_presses(ada, attempt.pk, 0, daily.puzzle.solution[:1], NOON)
        attempts.add_presses(ada, attempt.pk, 0, daily.puzzle.solution, NOON)
    assert queries
    assert not [query for query in queries if "puzzles_run" in query["sql"]]
