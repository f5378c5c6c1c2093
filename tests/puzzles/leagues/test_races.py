"""Requests that arrive together, each on its own database connection."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from puzzles.accounts import lifecycle
from puzzles.core.errors import RuleError
from puzzles.leagues import memberships
from puzzles.leagues.chat import posting, webhooks
from puzzles.players.models import Player
from tests.factories import NOON, PASSWORD, at, days_ago, make_daily, make_player
from tests.league_factories import make_league, member_names

pytestmark = pytest.mark.usefixtures("transactional_db")


def at_once(actions):
    """The code of each refusal."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            action()
        except RuleError as error:
            return error.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return [code for code in pool.map(run, actions) if code]


def test_the_last_place_goes_to_one_player(monkeypatch):
    monkeypatch.setattr(memberships, "MAX_MEMBERS", 2)
    league = make_league(make_player())
    joins = [
        partial(memberships.join, make_player(name), league.invite_code, NOON) for name in "wxyz"
    ]
    assert at_once(joins) == ["league_full"] * 3
    assert len(member_names(league)) == 2


def test_a_league_keeps_an_owner_when_its_owner_and_heirs_all_go():
    going = [make_player(name) for name in "wxyz"]
    league = make_league(*going, make_player("last"))
    assert at_once([partial(lifecycle.delete_account, player, NOON) for player in going]) == []
    assert league.memberships.get(is_owner=True).player.username == "last"


def test_one_name_goes_to_one_account():
    spellings = ["Élodie", "élodie", "ÉLODIE", "E\u0301lodie"]
    sign_ups = [partial(lifecycle.create_account, name, PASSWORD) for name in spellings]
    assert at_once(sign_ups) == ["name_taken"] * 3
    assert Player.objects.count() == 1


def test_several_workers_post_a_day_once(chat):
    ada, now = make_player(), at(days_ago(-1))
    make_daily()
    webhooks.connect(ada, make_league(ada).pk, chat.like_slack, "https://flip.test/", NOON)
    at_once([partial(posting.owe_closed_days, now)] * 4)
    at_once([partial(posting.post_next, now)] * 4)
    assert len(chat.requests) == 1
