"""SQLite has one writer, so slow work inside a transaction would hold up every press."""

import pytest
from django.contrib.auth.hashers import get_hasher
from django.db import connection

from puzzles.accounts import lifecycle
from puzzles.boards import proving
from puzzles.desk.admin import board_form
from puzzles.players.models import Player
from tests.desk import Desk
from tests.factories import PASSWORD, make_daily, make_player

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def desk():
    return Desk(make_player("root", is_staff=True, is_superuser=True))


def transactions_around(monkeypatch, owner, name):
    """For each call, how many transactions were open besides the test's own."""
    real, depths, outer = getattr(owner, name), [], len(connection.atomic_blocks)

    def watched(*args, **kwargs):
        depths.append(len(connection.atomic_blocks) - outer)
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, name, watched)
    return depths


def test_the_editor_solves_and_repairs_before_its_transaction(desk, monkeypatch):
    make_daily()
    solves = transactions_around(monkeypatch, proving, "solve")
    repairs = transactions_around(monkeypatch, board_form, "repair_to_a_puzzle")
    assert "Saved" in desk.say("puzzle_add", board="bbwwwww/wwwwwww/wwwwwww/wwwwwwb")
    assert "To repair it" in desk.post("puzzle_add", board="wbww/wwww/wwww/wwwb").text
    assert (solves, repairs) == ([0, 0], [0])


def test_a_new_players_password_is_hashed_before_the_transaction(desk, monkeypatch):
    hashes = transactions_around(monkeypatch, type(get_hasher()), "encode")
    fields = {"username": "kit", "password1": PASSWORD, "password2": PASSWORD}
    desk.client.post("/admin/players/player/add/", fields)
    assert hashes == [0]
    assert lifecycle.authenticate("kit", PASSWORD)
    desk.client.post(
        "/admin/players/player/add/", fields | {"username": "sam", "usable_password": "false"}
    )
    assert not Player.objects.get(username="sam").has_usable_password()
