"""Letting a removed racer back in."""

import pytest

from puzzles.play import attempts
from puzzles.races import hosting, joining
from puzzles.runs import pruning
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player, wrong_cell
from tests.race_factories import GO, after, current_attempt, make_race, play_boards, seat_guests

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def race():
    return make_race(make_player("host"), boards=4)


def act(player, race, verb, racer):
    seat = joining.seat_of(racer, race)
    return Api(player).post(f"races/{race.code}/{verb}/", {"racer": seat.pk})


def table(answer):
    return [(row["player"], row["points"]) for row in answer.json()["standings"]]


def test_only_the_host_sees_and_readmits_and_a_taken_nickname_gets_a_number(race):
    ada, bob = make_player("ada"), make_player("bob")
    seat = joining.join(ada, race, "Otter", NOON)
    removed = act(race.host, race, "remove", ada).json()["removed"]
    assert removed == [{"id": seat.pk, "player": "Otter"}]
    joining.join(bob, race, "otter", NOON)
    assert Api(bob).get(f"races/{race.code}/").json()["removed"] == []
    assert_error(act(ada, race, "readmit", ada), 403, "not_host")
    assert_error(
        Api(race.host).post(f"races/{race.code}/readmit/", {"racer": 10**9}), 404, "not_found"
    )

    for _ in range(2):
        assert table(act(race.host, race, "readmit", ada)) == [("Otter 2", 0), ("otter", 0)]
    hosting.start(race.host, race, NOON)
    play_boards(ada, race, GO, 0)
    assert joining.seat_of(ada, race).lane == [100]


@pytest.mark.parametrize("away", [10, 7200], ids=["at once", "after pruning"])
def test_they_carry_on_with_their_points_and_moves(clock, away):
    race = make_race(make_player("host"), boards=4, seconds=None)
    (ada,) = seat_guests(race, "Ada")
    play_boards(ada, race, NOON, 0)
    second = current_attempt(ada, race, NOON)
    attempts.add_presses(ada, second.pk, 0, [wrong_cell(second.puzzle)] * 2, NOON)
    act(race.host, race, "remove", ada)
    clock.move_to(now := after(away))
    pruning.prune(now)

    assert table(act(race.host, race, "readmit", ada)) == [("Ada", 100)]
    attempts.add_presses(ada, second.pk, 2, second.puzzle.solution, now)
    play_boards(ada, race, now, 0, 0)
    assert joining.seat_of(ada, race).lane == [100, 80, 100, 100]


def test_readmitting_after_the_end_restores_the_result_and_the_rematch_seat(race, clock):
    ada, _ = seat_guests(race, "Ada", "Bo")
    hosting.start(race.host, race, NOON)
    play_boards(ada, race, GO, 0)
    clock.move_to(GO)
    act(race.host, race, "remove", ada)
    clock.move_to(after(200))
    again = hosting.rematch(race.host, race, after(200))

    assert table(act(race.host, race, "readmit", ada)) == [("Ada", 100), ("Bo", 0)]
    assert joining.seat_of(ada, race).run.ended_at is not None
    seat = joining.seat_of(ada, again)
    assert (seat.removed_at, seat.run.boards.count()) == (None, 4)
