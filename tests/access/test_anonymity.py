"""Walks every route, looking for whatever would give an anonymous player away."""

import re

import pytest
from django.urls import reverse

from puzzles.core import anonymity
from puzzles.players.models import Player
from tests.access.test_routes import routes, try_once
from tests.access.world import World
from tests.factories import play

NAME = "Zebedee"
# An id that no other number on a page could be taken for.
ID = 7_654_321

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def world(settings):
    """Its `player` owns one of everything, and every address is one of theirs."""
    settings.RATE_LIMITS = False
    world = World(username=NAME, id=ID)
    # Tables link to solves only for those who have finished.
    play(world.people["outsider"], world.daily, 1)
    return world


def routes_that_tell(world, actor):
    client = world.client_of(actor)
    signs = re.compile(f"{NAME}|{ID}|{world.attempt.pk}", re.IGNORECASE)
    telling = set()
    for name, pattern, placeholders in routes():
        if name.startswith("admin:"):
            continue
        arguments = world.arguments(name, pattern) | {"player_id": ID}
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders})
        answer = try_once(client, "GET", url, None)
        # A page may repeat the address that it was asked for.
        if signs.search(answer.getvalue().decode(errors="replace").replace(url, "")):
            telling.add(name)
    return telling


@pytest.mark.parametrize("actor", ["visitor", "guest", "outsider", "curator"])
def test_no_route_gives_a_stranger_the_name_the_id_or_the_solve(world, actor):
    anonymity.choose(Player.objects.get(pk=ID), True)
    assert routes_that_tell(world, actor) == set()


def test_the_same_walk_finds_a_player_who_is_not_anonymous(world):
    assert routes_that_tell(world, "outsider") >= {
        *("leaderboards", "standings_week", "standings_streaks", "profile", "watch"),
        *("api:leaderboard", "api:standings_all", "api:profile", "api:history"),
        "league_invitation",
    }
