from datetime import timedelta

import pytest
from django.test import Client

from puzzles.accounts import guest_preview, guests, idle_guests, lifecycle
from puzzles.models import Attempt, Puzzle
from puzzles.models.packs import Pack, PackAttempt
from puzzles.packs import editing, playing, progress
from puzzles.packs.player_data import PLAYER_DATA
from puzzles.play import attempts, practice
from puzzles.players.models import Player
from puzzles.runs import pruning
from tests.factories import NOON, make_player, winning_presses
from tests.pack_factories import make_pack, solve_board

pytestmark = pytest.mark.usefixtures("db", "clock")


def later(minutes):
    return NOON + timedelta(minutes=minutes)


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def result_of(attempt):
    return signed_in(attempt.player).get(f"/attempts/{attempt.pk}/result/").text


def test_a_visitor_plays_by_the_api_with_free_help(client):
    pack = make_pack(2)
    make_pack(1, "Hidden", published=False)
    puzzle = pack.puzzles()[1]
    Puzzle.objects.filter(pk=puzzle.pk).update(title="Kite", author="Ida")
    attempt = client.post("/api/v1/packs/corners/boards/2/").json()
    assert client.post("/api/v1/packs/corners/boards/2/").json()["id"] == attempt["id"]
    path = f"/api/v1/attempts/{attempt['id']}"
    assert client.post(f"{path}/hint/").json()["cell"] in puzzle.solution
    presses = {"offset": 0, "cells": winning_presses(puzzle, 1)}
    assert client.post(f"{path}/presses/", presses, "application/json").json()["assisted"]
    result = client.get(f"/attempts/{attempt['id']}/result/").text
    assert "With a hint." in result
    assert 'aria-label="2 stars"' in result

    summary = {"slug": "corners", "title": "Corners", "description": "Boards to try."}
    summary |= {"count": 2, "solved": 1, "stars": 2, "most_stars": 6, "resume": 1}
    summary |= {"coming": 0, "next_opens_on": None}
    assert client.get("/api/v1/packs/").json() == {"results": [summary]}
    read = client.get("/api/v1/packs/corners/").json()
    assert read.pop("boards")[1] == {
        "number": 2,
        "board": puzzle.rows.split("/"),
        "wrap": False,
        "shapes": None,
        "par": 3,
        "difficulty": puzzle.difficulty,
        "title": "Kite",
        "author": "Ida",
        "stars": 2,
        "best": 4,
    }
    assert read == summary
    assert "by <bdi>Ida</bdi>" in client.get("/packs/corners/").text
    assert Client().get("/api/v1/packs/corners/").json()["stars"] == 0


def test_what_is_not_published_is_not_found_and_makes_no_guest(client):
    make_pack(1), make_pack(1, "Hidden", published=False)
    for path in ("/packs/hidden/", "/api/v1/packs/hidden/", "/packs/none/"):
        assert client.get(path).status_code == 404
    for board in ("hidden/boards/1", "corners/boards/0", "corners/boards/2"):
        assert client.post(f"/api/v1/packs/{board}/").status_code == 404
        assert client.post(f"/packs/{board}/").url == "/packs/"
    page = client.get("/packs/").text
    assert "Hidden" not in page
    assert "This pack has no board 2." in page
    assert not Player.objects.exists()


def test_a_player_resumes_the_board_left_open_and_then_goes_round():
    ada, pack, other = make_player(), make_pack(4), make_pack(2, "Other")

    def resume():
        board = progress.in_pack(ada, pack).resume
        return board and board.number

    assert resume() == 1
    for minute, number in enumerate((2, 4, 2)):
        playing.start(ada, pack, playing.puzzle_at(pack, number), later(minute))
        assert resume() == number
    assert "Finish board 2" in signed_in(ada).get("/packs/").text
    for minute, (number, over_par, then) in enumerate(
        [(2, 1, 4), (4, 0, 1), (1, 0, 3), (3, 0, 2), (2, 3, 2), (2, 0, None)], 5
    ):
        solve_board(ada, pack, number, over_par, later(minute))
        assert resume() == then
    assert signed_in(ada).get("/api/v1/packs/corners/").json()["resume"] is None
    assert progress.latest(progress.in_published(ada)) is None
    solve_board(ada, other, 1)
    assert progress.latest(progress.in_published(ada)).pack == other


def test_the_result_leads_on_whatever_has_become_of_the_pack():
    ada, pack = make_player(), make_pack(3)
    solve_board(ada, pack, 2)
    solve_board(ada, pack, 1)
    worse = solve_board(ada, pack, 1, 3)
    page = result_of(worse)
    assert "You keep the 3 stars" in page
    assert "/packs/corners/boards/3/" in page
    editing.remove(pack, worse.puzzle)
    page = result_of(worse)
    assert "/packs/corners/boards/2/" in page
    assert "Try again" not in page

    unfinished = playing.start(ada, pack, pack.puzzles()[1], NOON)
    editing.withdraw(pack)
    assert "Corners" not in signed_in(ada).get(unfinished.get_absolute_url()).text
    attempts.add_presses(ada, unfinished.pk, 0, unfinished.puzzle.solution, NOON)
    assert "Its pack is no longer here." in result_of(unfinished)
    editing.publish(pack, NOON)
    assert "You have solved every board" in result_of(unfinished)
    pack.delete()
    assert 'aria-label="3 stars"' in result_of(unfinished)


def test_the_list_costs_the_same_for_many_packs(django_assert_num_queries):
    ada = make_player()
    for title in "ABC":
        solve_board(ada, make_pack(2, title), 1)
    with django_assert_num_queries(4):
        assert [one.stars for one in progress.in_published(ada)] == [3, 3, 3]
    editing.withdraw(Pack.objects.first())
    client = signed_in(ada)
    assert all("6 stars" in client.get(page).text for page in ("/train/", "/packs/"))


def test_stars_follow_a_guest_survive_pruning_and_go_with_the_account():
    guest, ada, pack = Player.objects.create_guest(), make_player(), make_pack(3)
    Puzzle.objects.update(origin=Puzzle.Origin.PACK, created_at=NOON)
    for player, number, over_par in ((guest, 1, 0), (ada, 1, 3), (guest, 2, 3), (ada, 2, 1)):
        solve_board(player, pack, number, over_par)
    assert "You gain 2 stars in packs." in guest_preview.effects_of_merge(guest, ada, NOON).adds
    guests.merge(guest, ada, NOON)
    for prune in (pruning.prune, practice.discard_unplayed, idle_guests.remove_some):
        prune(NOON + timedelta(days=400))
    assert [board.stars for board in progress.in_pack(ada, pack).boards] == [3, 2, 0]
    download = PLAYER_DATA.download(ada)
    assert sorted(row["stars"] for row in download["stars"]) == [2, 3]
    assert [row["pack"] for row in download["pack_attempts"]] == ["corners"] * 4
    lifecycle.delete_account(ada, NOON)
    assert (Attempt.objects.count(), PackAttempt.objects.count(), len(pack.puzzles())) == (0, 0, 3)
