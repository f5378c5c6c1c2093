from datetime import timedelta
from random import Random

import pytest

from puzzles.accounts import guests, lifecycle, personal_data
from puzzles.learn import drill_boards, drills
from puzzles.learn.drill_orders import DRILL_SETS
from puzzles.models import Attempt
from puzzles.models.course import Drill
from puzzles.players.models import Player
from solver import Board
from solver.symmetry import canonical_key, rotate
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, make_daily, make_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def deal(api, slug="chase", number=1, **more):
    return api.post(f"lessons/{slug}/drills/", {"number": number, **more}).json()


def steps_done(api):
    return [(one["lesson"], one["step"]) for one in api.get("lessons/progress/").json()["steps"]]


def key_of(drill):
    return canonical_key(Board.from_rows(drill["attempt"]["board"]))


def test_a_drill_keeps_its_place_and_counts_only_at_par():
    api = Api()
    drill = deal(api)
    first, solution = drill["attempt"], drill["solution"]
    assert sorted(step["cell"] for step in drill["line"] if step["cell"] is not None) == solution
    api.press(first, [0, 0])
    assert deal(api)["attempt"] == first | {"presses": [0, 0], "score": 1}
    assert api.press(first, solution, offset=2).json()["state"] == "solved"
    assert steps_done(api) == []

    second, sent_again = (deal(api, after=first["id"])["attempt"] for _ in range(2))
    assert second == sent_again == first | {"id": second["id"]} != first
    api.press(second, solution)
    assert steps_done(api) == [("chase", 1)]
    assert key_of(deal(api, after=second["id"], new_board=True)) != key_of(drill)
    assert Attempt.objects.count() == 3


def test_help_is_allowed_and_giving_up_does_not_count():
    api = Api(make_player())
    helped, given_up = deal(api, number=2), deal(api, number=3)
    hint = api.post(f"attempts/{helped['attempt']['id']}/hint/").json()
    assert hint["cell"] in helped["solution"]
    api.press(helped["attempt"], helped["solution"])
    api.post(f"attempts/{given_up['attempt']['id']}/give-up/")
    assert steps_done(api) == [("chase", 2)]


def test_the_sure_method_passes_at_any_length():
    api = Api(make_player())
    drill = deal(api, "sure-method")
    assert (drill["slip"], len(drill["rules"])) == (None, 3)
    api.press(drill["attempt"], [0, 0, *drill["solution"]])
    assert steps_done(api) == [("sure-method", 1)]


@pytest.mark.parametrize("ahead", [0, 3])
def test_a_daily_s_board_is_never_dealt_however_it_is_turned(monkeypatch, ahead):
    monkeypatch.setattr(drills, "Random", lambda: Random(1))
    board = drill_boards.deal(DRILL_SETS["chase"].orders[0], Random(1))
    early = Api(make_player("early"))
    assert key_of(deal(early)) == canonical_key(board)
    daily = make_daily(TODAY + timedelta(days=ahead), rotate(board), published=not ahead)
    assert key_of(deal(Api())) != daily.key
    assert key_of(deal(early)) != daily.key


def test_a_bad_request_makes_no_guest():
    api = Api()
    assert_error(api.post("lessons/quiet/drills/", {"number": 1}), 404, "not_found")
    assert api.post("lessons/chase/drills/", {"number": 4}).status_code == 400
    assert_error(
        api.post("lessons/chase/drills/", {"number": 1, "account": 7}), 409, "other_player"
    )
    assert not Player.objects.exists()


def test_a_drill_follows_a_guest_into_an_account_and_goes_with_it():
    guest, ada = Player.objects.create_guest(), make_player()
    attempt = drills.attempt_at(guest, "corners", 2, NOON)
    assert drills.attempt_at(make_player("bob"), "corners", 2, NOON, after=attempt.pk) != attempt
    guests.merge(guest, ada, NOON)
    assert drills.attempt_at(ada, "corners", 2, NOON) == attempt
    listed = personal_data.collect(ada, NOON)["drills"]
    assert listed == [{"lesson": "corners", "number": 2, "attempt": attempt.pk}]
    lifecycle.delete_account(ada, NOON)
    assert Drill.objects.count() == 1
