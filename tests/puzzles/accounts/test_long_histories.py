"""Deleting and downloading a history that is too long to handle at once."""

import json
from datetime import timedelta

import pytest

from puzzles.accounts import erasing, idle_guests, lifecycle, tasks, tokens
from puzzles.core import bulk
from puzzles.desk.insights import totals
from puzzles.models import Attempt, ScoreCount
from puzzles.models.insights import DayTotal
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.rush import starting
from puzzles.web import long_files
from tests.api_client import Api
from tests.factories import NOON, PASSWORD, TODAY, days_ago, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada(monkeypatch):
    monkeypatch.setattr(erasing, "BATCH", 2)
    ada = make_player("ada", email="ada@example.org")
    for days in (2, 1, 0):
        play(ada, make_daily(days_ago(days)))
    starting.start(ada, NOON)
    return ada


def test_they_vanish_at_once(ada):
    browser, solve = Api(ada), ada.attempts.get(daily__date=TODAY)
    league = make_league(ada, make_player("bob"))
    tokens.create(ada, "script", PASSWORD, NOON)
    lifecycle.delete_account(ada, NOON)

    left = Player.objects.get(pk=ada.pk)
    assert left.attempts.count() == 5
    assert (left.email, left.has_usable_password(), left.api_tokens.count()) == ("", False, 0)
    assert [(str(one.player), one.is_owner) for one in league.memberships.all()] == [("bob", True)]
    assert not ScoreCount.objects.filter(players__gt=0).exists()
    assert browser.get("account/").status_code == 401
    for page in (ada.get_absolute_url(), solve.get_absolute_url()):
        assert browser.client.get(page).status_code == 404
    assert lifecycle.create_account("ada", PASSWORD).attempts.count() == 0


def test_each_sweep_erases_one_batch_and_needs_no_message_from_the_last(ada, monkeypatch):
    monkeypatch.setattr(tasks, "wake", lambda task: None)
    lifecycle.delete_account(ada, NOON)
    left = []
    for _ in range(5):
        tasks.erase_deleted_players()
        left.append([model.objects.count() for model in (Attempt, Run, Player)])
    assert left == [[3, 1, 1], [1, 1, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0]]


def test_the_days_totals_count_them_once_meanwhile(ada):
    lifecycle.delete_account(ada, NOON)
    totals.count_open_days(NOON)
    assert DayTotal.objects.get(date=TODAY).players == 1


def test_an_idle_guests_long_history_goes_in_batches_too(ada):
    Player.objects.update(is_guest=True)
    assert idle_guests.remove_some(NOON + timedelta(days=400)) == 1
    assert Player.objects.get().is_deleted
    assert idle_guests.remove_some(NOON + timedelta(days=800)) == 0


@pytest.mark.parametrize("path", ["/accounts/data/", "/api/v1/account/data/"])
def test_a_long_download_comes_from_disk_with_the_same_content(ada, monkeypatch, path):
    browser = Api(ada).client
    short = browser.get(path).json()
    monkeypatch.setattr(bulk, "_ROWS_PER_STATEMENT", 2)
    monkeypatch.setattr(long_files, "MOST_IN_MEMORY", 100)
    long = browser.get(path)
    assert long.streaming
    assert json.loads(long.getvalue()) == short
    assert len(short["attempts"]) == 5
