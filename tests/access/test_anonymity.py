"""Walks every route, looking for whatever would give an anonymous player away."""

import re
from urllib.parse import unquote

import pytest
from django.urls import reverse

from puzzles.core import anonymity
from puzzles.models import Puzzle
from puzzles.models.submissions import Submission
from puzzles.players.models import Player
from puzzles.races import hosting, joining
from tests.access.test_routes import routes, try_once
from tests.access.world import World
from tests.factories import NOON, play
from tests.race_factories import after, make_race, play_boards

NAME = "Zebedee"
# An id that no other number on a page could be taken for.
ID = 7_654_321

pytestmark = pytest.mark.django_db


@pytest.fixture
def world(settings, clock):
    """Its `player` owns one of everything, and every address is one of theirs."""
    settings.RATE_LIMITS = False
    world = World(username=NAME, id=ID)
    # Tables link to solves only for those who have finished.
    play(world.people["outsider"], world.daily, 1)
    player = world.people["player"]
    # They sent today's board, and are credited with it.
    puzzle = world.daily.puzzle
    Puzzle.objects.filter(pk=puzzle.pk).update(origin=Puzzle.Origin.SUBMITTED)
    board = {name: getattr(puzzle, name) for name in Submission.COPIED_FIELDS}
    Submission.objects.create(player=player, puzzle=puzzle, sent_at=NOON, state="accepted", **board)
    # Joined under the account's name, as anyone who turns anonymous later has.
    world.race = make_race(player)
    joining.join(player, world.race, "", NOON)
    hosting.start(player, world.race, NOON)
    play_boards(player, world.race, after(1), 0, 1)
    clock.move_to(after(600))
    return world


def routes_that_tell(world, actor):
    client = world.client_of(actor)
    signs = re.compile(f"{NAME}|{ID}|{world.attempt.pk}", re.IGNORECASE)
    telling = set()
    for name, pattern, placeholders in routes():
        arguments = world.arguments(name, pattern) | {"player_id": ID}
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders})
        answer = try_once(client, "GET", url, None)
        # A page may repeat the address that it was asked for.
        if signs.search(unquote(answer.getvalue()).replace(url, "")):
            telling.add(name)
    return telling


@pytest.mark.parametrize("actor", ["visitor", "guest", "outsider", "curator"])
@pytest.mark.one_database
def test_no_route_gives_a_stranger_the_name_the_id_or_the_solve(world, actor):
    anonymity.choose(Player.objects.get(pk=ID), True)
    assert routes_that_tell(world, actor) == set()


def test_the_same_walk_finds_a_player_who_is_not_anonymous(world):
    assert routes_that_tell(world, "outsider") >= {
        *("leaderboards", "standings_week", "standings_streaks", "profile", "watch"),
        *("api:leaderboard", "api:standings_all", "api:profile", "api:history"),
        *("league_invitation", "race", "api:race", "api:race_results"),
        *("today", "api:daily"),
    }
