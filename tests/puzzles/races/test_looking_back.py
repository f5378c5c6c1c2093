"""What the pages after a race claim, and where they lead."""

import pytest

from puzzles.play import attempts
from puzzles.races import hosting, results
from tests.api_client import Api
from tests.factories import NOON, make_player, wrong_cell
from tests.race_factories import GO, after, current_attempt, make_race, play_boards

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def race():
    return make_race(make_player("host"))


@pytest.fixture
def ada(race, clock):
    player = make_player("ada")
    Api(player).post(f"races/{race.code}/join/", {})
    hosting.start(race.host, race, NOON)
    clock.move_to(after(40))
    return player


@pytest.mark.parametrize(("presses", "hardest"), [(0, None), (1, 2)])
def test_a_later_board_catches_only_those_who_pressed_on_it(race, ada, clock, presses, hardest):
    play_boards(ada, race, GO, 0)
    second = current_attempt(ada, race, GO)
    attempts.add_presses(ada, second.pk, 0, [wrong_cell(second.puzzle)] * presses, GO)
    clock.move_to(after(200))
    assert Api().get(f"races/{race.code}/results/").json()["hardest"] == hardest


def test_a_board_played_offline_has_no_time(race, ada, client):
    for query in ("", "?untimed=1"):
        attempt = current_attempt(ada, race, after(40))
        body = {"offset": 0, "cells": attempt.puzzle.solution}
        Api(ada).post(f"attempts/{attempt.pk}/presses/{query}", body)
    hosting.end(race.host, race, after(30))
    assert results.csv_rows(race, after(40))[1][4:] == [100, 4, 40, 100, 4, ""]
    boards = Api().get(f"races/{race.code}/results/").json()["boards"]
    assert [board["solves"][0]["timed"] for board in boards] == [True, False]
    assert "Not known" in client.get(f"/r/{race.code}/boards/2/").text


def test_the_hosts_board_page_and_a_racers_review_follow_a_rematch(race, ada, client, clock):
    attempt = current_attempt(ada, race, GO)
    play_boards(ada, race, GO, 0)
    clock.move_to(after(200))
    board = f"/r/{race.code}/boards/1/"
    assert "followed-race" not in client.get(board).text
    for player, path in [(race.host, board), (ada, board), (ada, attempt.get_absolute_url())]:
        client.force_login(player)
        assert "followed-race" in client.get(path).text


def test_nameless_challenges_can_be_told_apart(client):
    host = make_player("host")
    made = [make_race(host, boards=1, seconds=None, hand_picked=True) for _ in range(2)]
    client.force_login(host)
    page = client.get("/races/").text
    assert all(f">{race.code}</span>" in page for race in made)
    assert page.count('class="frame"') == 2
