from itertools import islice
from random import Random

import pytest
from django.db import transaction

from puzzles.accounts import guests, lifecycle
from puzzles.divisions import seating, settling, tasks
from puzzles.divisions.standing import State
from puzzles.models.divisions import Division, DivisionWeek, Seat
from puzzles.moderation import verdicts
from puzzles.players.models import Player
from puzzles.standings import voiding
from tests.divisions import (
    daily_on,
    day,
    groups,
    people,
    play_in_order,
    settle,
    standing_of,
    stored_divisions,
    tiers,
    week_begins,
)
from tests.factories import at, play
from tests.standings import make_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _first_week(db, clock):
    clock.move_to(week_begins(0))
    settle(0)


def names(players):
    return sorted(player.username for player in players)


def test_three_players_make_one_group_and_its_winner_goes_up():
    players = people(3)
    play_in_order(players, 2)
    assert groups(0) == [names(players)]
    settling.settle(at(day(7), 0, 59))
    assert tiers(players) == [1, 1, 1]
    settle(1)
    assert tiers(players) == [2, 1, 1]
    assert groups(1) == [names(players)]


def test_mondays_cut_is_by_tier_and_then_by_points():
    low, high = people(30), people(10, tier=4, prefix="high")
    play_in_order(low[::-1], 0)
    play_in_order(high, 0, [40] * 10)
    settle(1)
    assert groups(1) == [names(high + low[20:]), names(low[:20])]


def test_time_away_keeps_the_tier_and_only_a_full_week_can_lose_it():
    players = people(5, tier=3)
    play_in_order(players, 0)
    settle(1)
    assert tiers(players) == [4, 3, 3, 3, 3]
    play_in_order(players, 7)
    settle(6)
    assert tiers(players) == [5, 3, 3, 3, 2]
    assert [len(groups(week)) for week in range(7)] == [1, 1, 1, 0, 0, 0, 0]
    play_in_order(players[:1], 42)
    assert standing_of(players[0], 42).tier == 5


def test_a_late_joiner_goes_to_the_nearest_tier_with_room():
    for number, (tier, taken) in enumerate([(6, 20), (4, 29), (1, 22), (1, 21)], start=1):
        Division.objects.create(monday=day(0), number=number, tier=tier, seats_taken=taken)
    play_in_order([*people(2, tier=4, prefix="high"), *people(1)], 1)
    assert groups(0) == [["high01"], ["high00"], [], ["p00"]]


def test_a_new_group_opens_only_when_all_are_full_and_a_deletion_makes_room():
    players = people(32)
    play_in_order(players[:30], 0)
    lifecycle.delete_account(players[0], at(day(0), 13))
    play_in_order(players[30:], 1)
    assert groups(0) == [names(players[1:31]), ["p31"]]


def test_a_solve_in_mondays_first_hour_loses_nothing():
    regular, newcomer = people(2)
    play_in_order([regular], 6)
    for player in (regular, newcomer):
        play(player, daily_on(7), started=at(day(7), 0, 10))
    settling.settle(at(day(7), 0, 30))
    assert (groups(0), groups(1)) == ([["p00"]], [])

    settle(1)

    rows = standing_of(newcomer, 7).table.rows
    assert [(row.player, row.points, row.joined_late) for row in rows] == [
        ("p00", 100, False),
        ("p01", 100, True),
    ]


def test_sundays_puzzle_still_seats_and_counts_in_its_last_hour():
    (player,) = people(1)
    play(player, daily_on(6), started=at(day(6), 23, 50), seconds=1800)
    settle(1)
    assert tiers([player]) == [2]


def test_settling_late_twice_or_in_pieces_gives_the_same_groups(monkeypatch):
    monkeypatch.setattr(settling, "DIVISIONS_AT_ONCE", 1)
    monkeypatch.setattr(settling, "LATE_JOINERS_AT_ONCE", 4)
    players = people(30) + people(25, 3, "mid") + people(20, 5, "high")
    for offset in (0, 7, 14):
        daily_on(offset)

    def three_weeks(on_monday):
        rng = Random(1)
        for week in range(3):
            present = rng.sample(players, 69)
            play_in_order(present, 7 * week, [rng.randrange(9) for _ in present])
            on_monday(week + 1)

    def outcome_of(*actions):
        with transaction.atomic():
            for action in actions:
                action()
            outcome = stored_divisions()
            transaction.set_rollback(True)
        return outcome

    def stopping_after_every_step():
        while list(islice(settling.steps(week_begins(3)), 1)):
            pass

    def two_workers_in_turn():
        for _ in zip(*(settling.steps(week_begins(3)) for _ in "ab"), strict=False):
            pass
        settle(3)

    def dying_inside_every_other_transaction():
        insert, calls = settling.bulk._write, iter(range(10_000))

        def dying(write):
            def wrapper(*arguments):
                write(*arguments)
                if next(calls) % 2:
                    raise SystemExit

            return wrapper

        with monkeypatch.context() as patch:
            patch.setattr(settling.bulk, "_write", dying(insert))
            patch.setattr(settling.bulk, "insert", dying(settling.bulk.insert))
            while True:
                try:
                    return settle(3)
                except SystemExit:
                    continue

    on_time = outcome_of(lambda: three_weeks(settle))
    seats, divisions, _ = on_time
    assert len(divisions) == 12
    assert {after - tier for _, _, _, tier, _, after, _ in seats if after} == {-1, 0, 1}

    three_weeks(lambda week: None)
    assert outcome_of(lambda: settle(3), lambda: settle(3)) == on_time
    assert outcome_of(stopping_after_every_step) == on_time
    assert outcome_of(two_workers_in_turn) == on_time
    assert outcome_of(dying_inside_every_other_transaction) == on_time


def test_the_job_hands_on_what_it_has_no_time_for(monkeypatch, clock):
    woken = []
    monkeypatch.setattr(tasks, "wake", woken.append)
    monkeypatch.setattr(tasks, "STEPS_PER_JOB", 1)
    play_in_order(people(2), 0)
    clock.move_to(week_begins(1))
    tasks.settle_weeks()
    assert (groups(1), len(woken)) == ([], 1)
    while woken:
        woken.pop()()
    assert DivisionWeek.objects.get(monday=day(7)).stage == "open"


def test_a_week_waits_for_the_recount_of_a_voided_day(monkeypatch):
    monkeypatch.setattr(voiding, "PLAYERS_AT_ONCE", 1)
    players = people(3)
    play_in_order(players, 0)
    play_in_order(players[1:2], 1, [3])
    voiding.void(daily_on(0), "It leaked.", at(day(6)))
    settle(1)
    assert groups(1) == []
    while voiding.recount_some():
        pass
    settle(1)
    assert (tiers(players), groups(1)) == ([1, 2, 1], [["p01"]])


def test_a_guest_takes_the_place_that_they_were_shown():
    play_in_order(people(4), 2, [0, 1, 3, 4])
    guest = Player.objects.create_guest()
    play(guest, daily_on(1))
    play(guest, daily_on(2), 2)
    shown = standing_of(guest, 2)
    assert (shown.state, shown.me.rank, shown.me.points) == (State.WOULD_BE, 3, 71)
    assert not Seat.objects.filter(player=guest).exists()

    (account,) = people(1, prefix="new")
    guests.merge(guest, account, at(day(2), 13))

    held = standing_of(account, 2)
    assert (held.state, held.me.rank, held.me.points) == (State.SEATED, 3, 71)


def test_opting_out_leaves_the_table_and_coming_back_finds_the_same_seat():
    players = people(3, tier=2)
    play_in_order(players, 0)
    seat = Seat.objects.get(player=players[0])
    seating.choose(players[0], at(day(1)), takes_part=False)
    assert [row.player for row in standing_of(players[1], 1).table.rows] == ["p01", "p02"]
    seating.choose(players[0], at(day(1)), takes_part=True)
    assert Seat.objects.get(player=players[0]) == seat

    seating.choose(players[0], at(day(1)), takes_part=False)
    settle(1)
    play_in_order(players[:1], 7)
    settling.settle(at(day(8)))
    assert (tiers(players), groups(1)) == ([2, 3, 2], [["p01", "p02"]])
    seating.choose(players[0], at(day(8)), takes_part=True)
    assert standing_of(players[0], 8).me.points == 100
    assert len(standing_of(players[1], 0).table.rows) == 2


def test_someone_unhidden_is_seated_by_the_next_sweep():
    moderator, (player,) = make_moderator(), people(1)
    verdicts.hide(moderator, [player.pk], "A mistake.")
    play_in_order([player], 0)
    settling.settle(at(day(1)))
    assert groups(0) == []
    verdicts.unhide(moderator, [player.pk])
    settling.settle(at(day(1)))
    assert groups(0) == [["p00"]]


@pytest.mark.parametrize("settled", [False, True], ids=["during the week", "afterwards"])
@pytest.mark.parametrize("change", ["strike", "hide", "delete", "void"])
def test_moderation_changes_the_table_but_never_a_tier_awarded(change, settled):
    moderator, players = make_moderator(), people(3)
    winner, second, _ = players
    play_in_order(players, 0)
    play_in_order(players[1:], 1, [45, 45])
    if settled:
        settle(1)
    now = at(day(8 if settled else 2))
    {
        "strike": lambda: verdicts.strike(moderator, [winner.attempts.get().pk], "A script.", now),
        "hide": lambda: verdicts.hide(moderator, [winner.pk], "A script."),
        "delete": lambda: lifecycle.delete_account(winner, now),
        "void": lambda: voiding.void(daily_on(0), "It leaked.", now),
    }[change]()
    settle(1)
    assert standing_of(second, 0).me.rank == 1
    assert tiers([second]) == [1 if settled else 2]
    if change != "delete":
        assert tiers([winner]) == [2 if settled else 1]
