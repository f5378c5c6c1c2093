"""Requests that arrive together, each on its own database connection."""

from functools import partial

import pytest

from puzzles.accounts import guests, lifecycle
from puzzles.models import Attempt
from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.races import codes, hosting, joining
from tests.factories import NOON, make_player
from tests.puzzles.leagues.test_races import at_once
from tests.race_factories import GO, after, current_attempt, make_race, play_boards, seat_guests

pytestmark = pytest.mark.usefixtures("transactional_db", "clock")


def own_copy(race):
    return codes.race_with(race.code)


def joins(race, nicknames):
    return [
        partial(joining.join, Player.objects.create_guest(), own_copy(race), nickname, NOON)
        for nickname in nicknames
    ]


def test_a_nickname_and_the_last_seat_go_to_one_player(monkeypatch):
    race = make_race(make_player())
    assert at_once(joins(race, "AAAA")) == ["nickname_taken"] * 3
    monkeypatch.setattr(joining, "MAX_RACERS", 2)
    assert at_once(joins(race, "BCDE")) == ["full"] * 3


def test_nobody_who_joins_as_it_starts_is_left_waiting_or_dealt_twice():
    race = make_race(make_player())
    start = partial(hosting.start, race.host, own_copy(race), NOON)
    assert at_once([*joins(race, "ABC"), start, *joins(race, "DEF")]) == []
    assert list(Run.objects.values_list("starts_at", "ends_at")) == [(GO, after(120))] * 6
    player = race.racers.first().player
    assert at_once([partial(current_attempt, player, race, GO)] * 4) == []
    assert Attempt.objects.count() == 2


def test_a_room_that_finishes_and_leaves_together_ends_its_race_with_one_rematch():
    race, leaver = make_race(make_player(), boards=1), make_player("leaver")
    *finishers, removed, signing_in = seat_guests(race, *"ABCDEF")
    joining.join(leaver, race, "", NOON)
    hosting.start(race.host, race, NOON)
    play_boards(signing_in, race, GO, 0)
    actions = [
        *(partial(play_boards, guest, own_copy(race), GO, 0) for guest in finishers),
        partial(hosting.remove, race.host, own_copy(race), GO, joining.seat_of(removed, race).pk),
        partial(lifecycle.delete_account, leaver, GO),
        partial(guests.merge, signing_in, race.host, GO),
    ]
    assert at_once(actions) == []
    assert own_copy(race).ended_at == GO
    assert at_once([partial(hosting.rematch, race.host, own_copy(race), GO) for _ in "123"]) == []
    assert (Race.objects.count(), own_copy(race).rematch.racers.present().count()) == (2, 5)
