import re
from datetime import timedelta
from random import Random

import pytest
from django.utils.html import strip_tags

from puzzles.core import anonymity
from puzzles.models.training import PlayerRating
from puzzles.rush import simulated
from tests.api_client import Api
from tests.factories import NOON, days_ago, make_daily, make_player, play
from tests.pack_factories import make_pack, solve_board

pytestmark = pytest.mark.usefixtures("db", "clock")


def cards(client, path):
    found = re.findall(
        r'<section class="card" id="(\w+)">(.*?)</section>', client.get(path).text, re.S
    )
    return {name: " ".join(strip_tags(html).split()) for name, html in found}


def test_a_profile_brings_together_streak_rating_rush_and_stars(client):
    ada, pack = make_player(), make_pack(3)
    for ago in (4, 3, 2, 1, 0):
        daily = make_daily(days_ago(ago))
        if ago not in (1, 4):
            play(ada, daily)
    PlayerRating.objects.create(
        player=ada, rating=1482, deviation=60, volatility=0.06, played=20, ease=0, rated_at=NOON
    )
    rush = simulated.play(ada, NOON - timedelta(days=14), 0.2, Random(1))
    solve_board(ada, pack, 1)
    solve_board(ada, pack, 2, over_par=2)

    assert cards(client, ada.get_absolute_url()) == {
        "streak": "Streak 1 The best is 2.",
        "training": "Rating 1,482 From 20 boards.",
        "rush": f"Best Rush {rush.score} Not played this week.",
        "stars": "Stars 5 ★ The packs hold 9.",
    }


def test_an_empty_profile_invites_its_owner_and_nobody_else(client):
    ada = make_player()
    for owner in (client, Api(ada).client):
        assert cards(owner, "/me/")["training"] == "Rating A few boards find your level. Train"
    assert cards(client, ada.get_absolute_url())["training"] == "Rating No rating yet."


def test_an_anonymous_players_figures_are_for_them_alone(client):
    ada = make_player()
    play(ada, make_daily())
    anonymity.choose(ada, True)
    assert cards(Api(ada).client, ada.get_absolute_url())["streak"].startswith("Streak 1 ")
    assert client.get(ada.get_absolute_url()).status_code == 404
