"""The same request many times at once, across two web processes. Each race leaves one result."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import requests

from puzzles.daily.schedule import DAYS_AHEAD
from tests.services.site import Site
from tests.services.visitor import Visitor, solution_of

SCHEDULER = """
import time
from pathlib import Path
from puzzles.daily.tasks import sweep
gate = Path({gate!r})
(gate / "{number}").touch()
while len(list(gate.iterdir())) < 2:
    time.sleep(0.001)
sweep()
"""


def at_once(action, count=20):
    barrier = Barrier(count)

    def run(number):
        barrier.wait()
        return action(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def two_processes(folder, database):
    return Site(folder, DATABASE_URL=database).web_alone("--workers", "2")


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_database):
    with two_processes(tmp_path_factory.mktemp("races"), new_database()) as running:
        yield running


def test_with_no_worker_twenty_first_requests_make_one_daily(tmp_path, new_database):
    with two_processes(tmp_path, new_database()) as site:
        answers = at_once(lambda _: requests.get(f"{site.url}/api/v1/daily/", timeout=120))
    assert {(answer.status_code, answer.text) for answer in answers} == {(200, answers[0].text)}
    assert site.query("SELECT number FROM puzzles_daily") == [(1,)]
    assert site.query("SELECT status FROM puzzles_puzzle") == [("verified",)]


def test_duplicate_starts_and_finishes_leave_one_result(site):
    for players in range(1, 4):
        visitor = Visitor(site)
        visitor.sign_up(f"racer {players}")
        today = visitor.today()
        starts = at_once(lambda _, v=visitor, url=today: v.post(f"{url}attempt/"))
        assert len({start.json()["id"] for start in starts}) == 1
        attempt = starts[0].json()
        cells = solution_of(attempt)
        finishes = at_once(lambda _, v=visitor, a=attempt, c=cells: v.press(a, c))
        assert {(each.status_code, each.text) for each in finishes} == {(200, finishes[0].text)}
        assert finishes[0].json()["presses"] == cells
        table = visitor.get(f"{today}leaderboard/").json()
        assert table["histogram"] == [{"score": len(cells), "players": players}]
        totals = visitor.get("/api/v1/standings/all/").json()["results"]
        assert [row["points"] for row in totals] == [100] * players


def test_of_two_devices_that_disagree_one_wins(site):
    visitor = Visitor(site)
    attempt = visitor.start()
    answers = at_once(lambda number: visitor.press(attempt, [number]), count=12)
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 11
    winner = next(number for number, answer in enumerate(answers) if answer.ok)
    assert visitor.get(f"/api/v1/attempts/{attempt['id']}/").json()["presses"] == [winner]


def test_two_schedulers_give_each_day_one_puzzle(site, tmp_path):
    assert len(site.query("SELECT date FROM puzzles_daily")) <= 1
    at_once(lambda number: site.python(SCHEDULER.format(gate=str(tmp_path), number=number)), 2)
    numbers = [number for (number,) in site.query("SELECT number FROM puzzles_daily ORDER BY date")]
    assert numbers == [1] + [None] * DAYS_AHEAD
    assert len(site.query("SELECT id FROM puzzles_puzzle")) == len(numbers)
