"""Requests that arrive together, each on its own database connection."""

import time
from functools import partial

import pytest
from django.db import connection

from puzzles.accounts import guests, lifecycle
from puzzles.leagues import memberships
from puzzles.models import Attempt
from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.races import codes, hosting, joining
from tests.factories import NOON, make_player
from tests.league_factories import make_league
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


def lingering(action, *, after_sql, seconds=0.5):
    """It keeps its locks for a while after one statement, so that a wrong order deadlocks."""
    waits = [seconds]

    def linger(execute, sql, *rest):
        result = execute(sql, *rest)
        if after_sql in sql and waits:
            time.sleep(waits.pop())
        return result

    def run():
        with connection.execute_wrapper(linger):
            action()

    return run


def test_two_hosts_who_are_in_each_others_races_can_both_be_deleted():
    races = [make_race(make_player(name), seconds=None) for name in ("ada", "bo")]
    for own, other in (races, races[::-1]):
        joining.join(own.host, other, "", NOON)
    deletions = [partial(lifecycle.delete_account, race.host, GO) for race in races]
    assert at_once([lingering(each, after_sql='UPDATE "puzzles_race"') for each in deletions]) == []
    assert not Player.objects.exists()


def test_a_guest_can_sign_in_while_their_lobby_goes_with_its_host():
    race, account = make_race(make_player()), make_player("account")
    (guest,) = seat_guests(race, "A")
    merge = lingering(partial(guests.merge, guest, account, GO), after_sql='FROM "puzzles_racer"')
    deletion = partial(lifecycle.delete_account, race.host, GO)
    assert at_once([merge, lingering(deletion, after_sql="", seconds=0.1)]) == []
    assert list(Player.objects.all()) == [account]


def league_race():
    host, member = make_player("host"), make_player("member")
    race = make_race(host, boards=1, league=make_league(member, host))
    joining.join(host, race, "", NOON)
    hosting.start(host, race, NOON)
    return race, host, member


def test_the_last_board_of_a_leagues_race_can_end_as_the_league_is_deleted():
    race, host, owner = league_race()
    finish = partial(play_boards, host, own_copy(race), GO, 0)
    deletion = partial(memberships.delete, owner, race.league_id)
    actions = [
        lingering(finish, after_sql='UPDATE "puzzles_race"'),
        lingering(deletion, after_sql="", seconds=0.25),
    ]
    assert at_once(actions) == []
    assert (own_copy(race).ended_at, own_copy(race).league) == (GO, None)


def test_a_rematch_can_be_called_as_its_league_is_deleted():
    race, host, owner = league_race()
    play_boards(host, race, GO, 0)
    rematch = partial(hosting.rematch, host, own_copy(race), GO)
    deletion = partial(memberships.delete, owner, race.league_id)
    actions = [
        lingering(rematch, after_sql='INSERT INTO "puzzles_race"'),
        lingering(deletion, after_sql="", seconds=0.25),
    ]
    assert at_once(actions) in ([], ["not_found"])
    assert set(Race.objects.values_list("league", "members_only")) == {(None, True)}
