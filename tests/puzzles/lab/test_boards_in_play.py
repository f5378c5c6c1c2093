"""No route solves or coaches a board that is being played without help."""

from datetime import timedelta

import pytest

from puzzles.boards import examples
from puzzles.models import Attempt
from puzzles.play import attempts, unaided
from puzzles.races import choosing, hosting, joining
from solver import Board, Geometry
from solver.symmetry import mirror, rotate
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player, make_puzzle
from tests.puzzles.training.training import deal
from tests.race_factories import GO, after, current_attempt, make_race, play_boards

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

ROUTES = ("solve/", "lab/analyse/", "lab/time/", "practice/")


def ask(api, board, route="solve/", **more):
    return api.post(route, {"board": "/".join(board.rows), **more})


def assert_declined(response, code="board_in_play"):
    assert_error(response, 403, code)


def enter(race, clock, *names):
    players = [make_player(name) for name in names]
    for player in players:
        joining.join(player, race, "", NOON)
    hosting.start(race.host, race, NOON)
    clock.move_to(GO)
    return players


def boards_of(race):
    return [board.puzzle.board for board in race.boards.all()]


@pytest.mark.parametrize("seconds", [120, None], ids=["race", "challenge"])
def test_every_route_declines_every_position_however_turned_signed_in_or_not(clock, seconds):
    race = make_race(make_player("host"), boards=3, seconds=seconds)
    (ada,) = enter(race, clock, "ada")
    attempts.add_presses(ada, current_attempt(ada, race, GO).pk, 0, [0, 7], GO)
    first, _, unseen = boards_of(race)

    for api in (Api(ada), Api()):
        for route in ROUTES:
            assert_declined(ask(api, rotate(first), route))
        for board in (mirror(first.press(0)), first.press(0, 7), unseen):
            assert_declined(ask(api, board))
        assert_declined(ask(api, first.inverted(), goal="either"))
        assert ask(api, Board(Geometry(5, 5)).press(2, 11, 19)).status_code == 200


def test_a_racer_who_gave_up_waits_for_the_room_and_then_everyone_may_ask(clock):
    race = make_race(make_player("host"))
    ada, _ = enter(race, clock, "ada", "bob")
    play_boards(ada, race, GO, None, None)
    assert_declined(ask(Api(ada), boards_of(race)[0]))
    clock.move_to(after(123))
    assert [ask(api, boards_of(race)[0]).status_code for api in (Api(ada), Api())] == [200, 200]


def test_a_race_that_is_called_off_holds_nothing_back():
    race, ada = make_race(make_player("host")), make_player("ada")
    joining.join(ada, race, "", NOON)
    hosting.end(race.host, race, NOON)

    assert Api(ada).get(f"races/{race.code}/results/").status_code == 200
    assert ask(Api(ada), boards_of(race)[0]).status_code == 200


def test_a_rushs_obvious_first_board_holds_back_no_other_results():
    ada = make_player()
    board = Board.from_rows(Api(ada).post("rush/", {}).json()["attempts"][0]["board"])
    assert unaided.is_in_own_run(ada, board, NOON)
    assert not unaided.has_any_in_own_run(ada, [make_puzzle(board)], NOON)


def test_a_rush_board_is_declined():
    api = Api(make_player())
    board = Board.from_rows(api.post("rush/", {}).json()["attempts"][0]["board"])
    assert_declined(ask(api, mirror(board)))


def test_a_training_board_is_declined_in_a_signed_out_tab():
    ada, puzzle = make_player(), make_puzzle()
    attempt = deal(ada)
    Attempt.objects.filter(pk=attempt.pk).update(puzzle=puzzle, presses=[3, 4])
    assert_declined(ask(Api(ada), puzzle.board.press(3)), "rated_board")
    assert_declined(ask(Api(), puzzle.board.press(3)))


def test_a_challenge_left_open_keeps_its_board_from_its_player_alone(clock):
    race = make_race(make_player("host"), seconds=None, hand_picked=True)
    ada, bob = enter(race, clock, "ada", "bob")
    play_boards(bob, race, GO, 0, 0)
    board = boards_of(race)[0]
    assert [ask(Api(one), board).status_code for one in (race.host, bob, None)] == [200, 200, 403]
    clock.move_to(GO + timedelta(minutes=61))
    assert [ask(Api(one), board).status_code for one in (ada, None)] == [403, 200]


@pytest.mark.parametrize("board", [*examples.HARDEST, Board(Geometry(4, 4)).press(5)])
def test_nobody_can_take_an_example_or_an_obvious_board_from_others(clock, board):
    host = make_player("host")
    race = hosting.create(host, choosing.by_hand(host, [board], NOON), NOON, seconds=60)
    (ada,) = enter(race, clock, "ada")
    assert [ask(Api(one), board).status_code for one in (ada, None)] == [403, 200]


def test_another_attempt_at_the_same_board_gives_no_hint_or_review(clock, client):
    race = make_race(make_player("host"), boards=1, seconds=None)
    earlier = make_race(race.host, boards=1, seconds=None)
    (ada,) = enter(earlier, clock, "ada")
    play_boards(ada, earlier, GO, None)
    twin = attempts.start(ada, make_puzzle(boards_of(race)[0]), Attempt.Kind.PRACTICE, GO)
    joining.join(ada, race, "", GO)
    api = Api(ada)

    assert_declined(api.post(f"attempts/{twin.pk}/hint/", {}))
    attempts.give_up(ada, twin.pk, GO)
    assert_declined(api.get(f"attempts/{twin.pk}/review/"))
    assert_declined(api.get(f"races/{earlier.code}/results/"))
    client.force_login(ada)
    assert "The review waits" in client.get(f"/attempts/{twin.pk}/result/").text

    play_boards(ada, race, GO, 0)
    assert api.get(f"attempts/{twin.pk}/review/").status_code == 200
