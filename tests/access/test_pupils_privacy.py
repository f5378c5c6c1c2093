"""Walks every route, new ones too, looking for a child's name or code."""

import re
from urllib.parse import unquote

import pytest
from django.apps import apps
from django.core import serializers
from django.urls import reverse

from puzzles.leagues import memberships, teams
from puzzles.models.pupils import Pupil
from puzzles.pictures import views as picture_views
from puzzles.pictures.png import png_of
from puzzles.races import hosting, joining
from tests.access.test_routes import routes, try_once
from tests.access.world import World
from tests.factories import NOON, make_player, play
from tests.pupil_factories import add_teacher, make_class
from tests.race_factories import after, make_race, play_boards

pytestmark = pytest.mark.django_db


@pytest.fixture
def world(settings, clock):
    """Every address leads to `player`'s class, or to its pupil and what she has played."""
    settings.RATE_LIMITS = False
    world = World()
    league, pupil, former = world.school_class, world.card.player, make_player("former")
    add_teacher(league, former)
    teams.add(world.people["player"], league.pk, "Reds", NOON)
    teams.share_out(world.people["player"], league.pk, NOON)
    world.league, world.attempt = league, play(pupil, world.daily)
    world.race = make_race(former, league=league)
    world.racer = joining.join(pupil, world.race, "", NOON)
    hosting.start(former, world.race, NOON)
    play_boards(pupil, world.race, after(1), 0, 1)
    world.run = joining.seat_of(pupil, world.race).run
    memberships.leave(former, league.pk, after(300))
    elsewhere = make_player("elsewhere")
    _, (other_pupil,) = make_class(elsewhere, "Cy")
    world.people |= {
        "former teacher": former,
        "another teacher": elsewhere,
        "another pupil": other_pupil.player,
        "classmate": world.classmate.player,
    }
    # Tables link to solves only for those who have finished.
    for name in ("former teacher", "another teacher", "classmate"):
        play(world.people[name], world.daily, 1)
    clock.move_to(after(600))
    return world


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """A picture is drawn from its card alone, so the card is all that it can say."""
    cards = []
    monkeypatch.setattr(picture_views, "png_of", lambda card: cards.append(card) or png_of(card))
    return cards


def answers_to(world, actor, methods=("GET", "POST")):
    client, pupil = world.client_of(actor), world.card.player
    for name, pattern, placeholders in routes():
        arguments = world.arguments(name, pattern) | {"player_id": pupil.pk}
        if "/player/" in pattern:
            arguments |= dict.fromkeys(("object_id", "pk", "id"), pupil.pk)
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders})
        body = world.body(name) | {"code": "CCCC-CCCC-CCCC"} if name.startswith("api:") else None
        for method in methods:
            yield name, try_once(client, method, f"{url}?pupil={pupil.pk}", body)


def routes_that_tell(world, actor, secret, **options):
    telling = set()
    for name, answer in answers_to(world, actor, **options):
        assert answer.status_code < 500 or name == "healthz", name
        if re.search(secret, unquote(answer.getvalue()) + str(answer.headers), re.IGNORECASE):
            telling.add(name)
    return telling


@pytest.mark.parametrize("actor", ["visitor", "another pupil", "another teacher", "admin"])
@pytest.mark.one_database
def test_nobody_outside_the_class_gets_a_pupils_name(world, actor):
    assert routes_that_tell(world, actor, world.card.name) == set()


@pytest.mark.one_database
def test_nor_does_the_teacher_who_hosted_her_race_and_has_left(world):
    assert routes_that_tell(world, "former teacher", world.card.name) == set()


@pytest.mark.one_database
def test_a_classmate_gets_the_name_only_beside_results(world, drawn):
    telling = routes_that_tell(world, "classmate", world.card.name)
    assert telling >= {"race", "api:race", "league_members", "profile"}
    assert not [name for name in telling if re.search("pupil|assignment|picture|sitemap", name)]
    assert drawn
    assert world.card.name not in repr(drawn)


@pytest.mark.one_database
def test_her_teacher_gets_the_name_and_never_the_code_again(world):
    assert routes_that_tell(world, "player", world.card.name, methods=["GET"]) >= {
        *("class_pupils", "class_pupil", "class_pupil_data", "class_pupils_delete"),
        *("league_delete", "league_day", "league_current_season", "league_csv", "league_members"),
        *("api:league", "api:league_day", "api:league_csv", "race_csv"),
    }
    secrets = f"{world.card.code}|{Pupil.objects.get(pk=world.card.player.pk).code_digest}"
    assert routes_that_tell(world, "player", secrets, methods=["GET"]) == set()


def test_the_name_is_stored_only_with_the_pupil_and_her_seats_in_class_races(world):
    holding = {
        model._meta.label
        for model in apps.get_models()
        if world.card.name in serializers.serialize("json", model._base_manager.all())
    }
    assert holding == {"puzzles.Pupil", "puzzles.Racer"}
