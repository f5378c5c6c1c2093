from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from puzzles.accounts import idle_guests
from puzzles.accounts import tasks as jobs
from puzzles.core.queueing import INTERVALS
from puzzles.learn import progress
from puzzles.models import Attempt
from puzzles.play import attempts
from puzzles.players.models import Player
from tests.api_client import Api
from tests.factories import NOON, days_ago, make_daily, make_player, play

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_job_runs_daily():
    assert INTERVALS[jobs.remove_idle_guests.name] == timedelta(days=1)


def test_a_guest_with_a_result_is_kept_as_long_as_the_cookie():
    too_old, old_enough = make_daily(days_ago(366)), make_daily(days_ago(365))
    idle, returned = Player.objects.create_guest(), Player.objects.create_guest()
    account = make_player()
    for player in (idle, returned, account):
        play(player, too_old)
    play(returned, old_enough)
    jobs.remove_idle_guests()
    assert set(Player.objects.all()) == {returned, account}
    assert Attempt.objects.count() == 3


def test_a_guest_who_finished_nothing_goes_after_ninety_days():
    idle, recent, learner = (Player.objects.create_guest() for _ in range(3))
    daily, long_ago = make_daily(), NOON - timedelta(days=91)
    attempts.start_daily(idle, daily, long_ago)
    attempts.start_daily(recent, daily, NOON - timedelta(days=90))
    progress.record(learner, [{"lesson": "crosses", "step": 1}], long_ago)
    jobs.remove_idle_guests()
    assert set(Player.objects.all()) == {recent, learner}


def test_a_removed_guests_browser_starts_afresh(clock):
    daily, browser = make_daily(), Api()
    first = browser.start(daily)
    clock.shift(timedelta(days=91))
    jobs.remove_idle_guests()
    assert browser.start(daily)["id"] != first["id"]


def test_a_backlog_goes_in_batches(monkeypatch):
    woken = []
    monkeypatch.setattr(idle_guests, "BATCH", 2)
    monkeypatch.setattr(jobs, "wake", woken.append)
    for _ in range(3):
        Player.objects.create_guest()
    Player.objects.update(last_played_at=NOON - timedelta(days=100))
    jobs.remove_idle_guests()
    assert Player.objects.count() == 1
    woken.pop()()
    assert (Player.objects.count(), woken) == (0, [])


def test_expired_sessions_are_cleared():
    for key, seconds in (("expired", -1), ("live", 1)):
        Session.objects.create(session_key=key, expire_date=NOON + timedelta(seconds=seconds))
    jobs.remove_idle_guests()
    assert Session.objects.get().session_key == "live"
