"""Codes, and the limits on a room behind one address."""

from copy import copy
from http.cookies import SimpleCookie

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.crypto import get_random_string

from puzzles.races import codes, hosting
from tests.access.test_routes import routes
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player
from tests.race_factories import GO, make_race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
WRONG = "AAAAAA"


@pytest.fixture
def race(settings):
    settings.RATE_LIMITS = True
    return make_race(make_player(), boards=1)


@pytest.fixture
def phone(race):
    """Each has its own cookies. They share a handler, which is slow to set up."""
    first = Api()

    def another():
        api = copy(first)
        api.client = copy(first.client)
        api.client.cookies = SimpleCookie({"csrftoken": get_random_string(32)})
        return api

    return another


def test_a_code_has_no_look_alikes():
    assert not set(codes.ALPHABET) & set("0OQ1IL2Z5S8BUVG")
    assert all(set(codes.new_code()) <= set(codes.ALPHABET) for _ in range(50))


def test_a_code_forgives_case_spaces_and_dashes(race, phone):
    start, end = race.code[:3], race.code[3:]
    wide = "".join(chr(ord(character) + 0xFEE0) for character in race.code)
    for typed in (race.code.lower(), f" {start} {end} ", f"{start}-{end}", wide):
        assert phone().get(f"races/{typed}/").json()["code"] == race.code
    for typed in (start, "%00", "x" * 3000):
        assert_error(phone().get(f"races/{typed}/"), 404, "not_found")


def test_a_code_that_is_taken_is_drawn_again(race, monkeypatch):
    monkeypatch.setattr(codes, "new_code", iter([race.code, WRONG]).__next__)
    assert make_race(race.host).code == WRONG


def test_every_route_that_takes_a_code_limits_guesses(race, phone):
    guesser, answers = phone(), {}
    assert [guesser.get(f"races/{WRONG}/").status_code for _ in range(16)] == [404] * 15 + [429]
    for name, _, placeholders in routes():
        if "race" in name and "code" in placeholders:
            url = reverse(name, kwargs=dict.fromkeys(placeholders, 1) | {"code": race.code})
            answer = guesser.client.get(url)
            if answer.status_code == 405:
                answer = guesser.post(url.removeprefix("/api/v1/"))
            answers[name] = answer.status_code
    assert answers == dict.fromkeys(answers, 429)
    assert "api:race_join" in answers
    assert phone().get(f"races/{race.code}/").status_code == 200


def test_guessing_with_no_cookie_shuts_out_strangers_but_not_the_room(race, phone):
    ada = phone()
    ada.post(f"races/{race.code}/join/", {"nickname": "Ada"})
    client = Client()
    guesses = [client.get(f"/api/v1/races/{WRONG}/").status_code for _ in range(151)]
    assert guesses == [404] * 150 + [429]
    assert_error(phone().get(f"races/{race.code}/"), 429, "throttled")
    assert ada.get(f"races/{race.code}/").status_code == 200
    assert Api(race.host).post(f"races/{race.code}/start/").status_code == 200


@pytest.mark.one_database
def test_200_guests_behind_one_address_mistype_join_and_play(race, phone, clock):
    room, path = [phone() for _ in range(200)], f"races/{race.code}/"
    for number, api in enumerate(room):
        if number % 3 == 0:
            assert api.get(f"races/{WRONG}/").status_code == 404
        assert api.post(f"{path}join/", {"nickname": f"Pupil {number}"}).status_code == 200
    hosting.start(race.host, race, NOON)
    clock.move_to(GO)
    solution = race.boards.get().puzzle.solution
    for api in room:
        assert api.press(api.get(path).json()["run"]["attempts"][0], solution).status_code == 200
    ended = room[0].get(path).json()
    assert (ended["state"], [row["points"] for row in ended["standings"]]) == ("ended", [100] * 200)
