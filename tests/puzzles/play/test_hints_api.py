from dataclasses import replace
from random import Random

import pytest

from puzzles.models import Attempt
from puzzles.models.attempt_kinds import POLICIES, Gate
from puzzles.play import attempts, hints, terms
from solver import Board, Geometry, solve
from solver.coach import TECHNIQUES, explain
from solver.geometry import cells_of
from solver.shapes import with_shape
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_daily, make_player, make_puzzle

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

AIDS = ["hint", "sure-method", "preview"]
GEOMETRIES = [
    Geometry(5, 5),
    Geometry(7, 4),
    Geometry(5, 5, holes=0b1000001000000),
    Geometry(5, 5, wrap=True),
    with_shape(Geometry(6, 6), "knight"),
]


def practise(board, presses=()):
    """A function that posts to a new attempt at the board, and the attempt."""
    player = make_player()
    attempt = attempts.start(player, make_puzzle(board), Attempt.Kind.PRACTICE, NOON)
    api = Api(player)
    api.press({"id": attempt.pk}, list(presses))
    return lambda route, body=None: api.post(f"attempts/{attempt.pk}/{route}/", body), attempt


def scattered(geometry, count, seed=1):
    return Random(seed).sample(cells_of(geometry.tokens), count)


def test_a_hint_has_three_depths():
    board = Board(Geometry(5, 5)).press(6, 7, 11, 13, 18)
    post, _ = practise(board)
    hint = post("hint").json()
    assert (hint["technique"], hint["distance"], hint["go_back"]) == ("chase", 5, None)
    assert len({hint["where"], hint["reason"], hint["press"]}) == 3
    assert hint["unpressed"] == hint["area"]
    assert hint["clue"] in cells_of(board.black & board.geometry.flips[hint["cell"]])


def test_a_board_past_the_coachs_budget_still_gets_a_hint():
    geometry = with_shape(Geometry(10, 10), "knight")
    board = Board(geometry).press(*scattered(geometry, 50))
    assert explain(board) is None
    post, _ = practise(board)
    hint = post("hint").json()
    assert solve(board.press(hint["cell"])).length == solve(board).length - 1
    assert hint["technique"] in TECHNIQUES


@pytest.mark.parametrize(
    ("presses", "go_back"),
    [
        ([0, 14], None),
        # The last wrong press is undone, but not the right one before it.
        ([0, 5], {"undo": 1, "distance": 3}),
        ([0, 5, 6, 14], {"undo": 3, "distance": 3}),
        # Going on is as short as going back.
        ([5, 0], None),
    ],
)
def test_the_way_back_is_offered_when_it_is_shorter(presses, go_back):
    post, _ = practise(Board(Geometry(6, 6)).press(0, 14, 27, 35), presses)
    offered = post("hint").json()["go_back"]
    assert (offered and {key: offered[key] for key in ("undo", "distance")}) == go_back


@pytest.mark.parametrize("seed", range(3))
def test_the_way_back_is_to_the_best_of_every_position(seed):
    geometry = Geometry(5, 5)
    board = Board(geometry).press(*scattered(geometry, 9, seed))
    presses = scattered(geometry, 20, seed + 10)
    distances = [solve(board.press(*presses[: 20 - undo])).length for undo in range(21)]
    _, attempt = practise(board, presses)
    attempt.refresh_from_db()
    assert hints.way_back(attempt, 25) == hints.WayBack(
        distances.index(min(distances[1:]), 1), min(distances[1:])
    )


@pytest.mark.parametrize("geometry", GEOMETRIES, ids=str)
def test_the_sure_method_finishes_from_anywhere(geometry):
    post, _ = practise(Board(geometry).press(*scattered(geometry, 6)), scattered(geometry, 9, 2))
    for _ in range(2 * geometry.size):
        method = post("sure-method").json()
        body = {"offset": method["offset"], "cells": method["step"]["cells"]}
        if post("presses", body).json()["state"] == "solved":
            return
    pytest.fail("It never finished.")


@pytest.mark.parametrize("aid", AIDS)
def test_any_help_costs_the_rank_and_ends_with_the_attempt(aid):
    daily, api = make_daily(), Api(make_player())
    attempt = api.start(daily)
    assert terms.of_attempt(Attempt.objects.get(), NOON)["stake"] is terms.Stake.RANK
    assert api.post(f"attempts/{attempt['id']}/{aid}/").json()["offset"] == 0
    assert Attempt.objects.get().assisted
    done = api.press(attempt, daily.puzzle.solution).json()
    assert (done["assisted"], done["ranked"]) == (True, False)
    assert_error(api.post(f"attempts/{attempt['id']}/{aid}/"), 409, "ended")


@pytest.mark.parametrize(
    ("had_an_old_hint", "aids", "note"),
    [
        (False, [], ""),
        (False, ["sure-method"], "With a hint."),
        (False, ["preview", "preview"], "With Preview."),
        (False, ["preview", "hint"], "With a hint and Preview."),
        (True, [], "With a hint."),
        (True, ["preview"], "With a hint and Preview."),
    ],
)
def test_the_help_taken_is_noted(had_an_old_hint, aids, note):
    post, _ = practise(None)
    Attempt.objects.update(assisted=had_an_old_hint)
    for aid in aids:
        post(aid)
    assert Attempt.objects.get().help_note == note


def test_a_kind_that_offers_no_help_refuses_it(monkeypatch):
    kind = Attempt.Kind.PRACTICE
    monkeypatch.setitem(POLICIES, kind, replace(POLICIES[kind], hints=Gate.NEVER))
    post, _ = practise(None)
    for aid in AIDS:
        assert_error(post(aid), 403, "not_offered")
    assert not Attempt.objects.get().assisted
