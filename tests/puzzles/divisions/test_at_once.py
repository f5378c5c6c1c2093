"""Solves and workers at the same moment, each on its own connection."""

from functools import partial

import pytest

from puzzles.divisions import settling
from puzzles.models.divisions import Division
from puzzles.play import attempts
from tests.divisions import daily_on, day, groups, people, play_in_order, settle, tiers, week_begins
from tests.factories import at
from tests.puzzles.standings.test_races import together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def winning_press(player, offset):
    daily = daily_on(offset)
    attempt = attempts.start_daily(player, daily, at(day(offset)))
    now = at(day(offset), 13)
    return partial(attempts.add_presses, player, attempt.pk, 0, daily.puzzle.solution, now)


def test_first_solves_at_once_never_overfill_a_group():
    settle(0)
    Division.objects.create(monday=day(0), number=1, tier=1, seats_taken=28)
    together(*(winning_press(player, 0) for player in people(8)))
    assert [len(group) for group in groups(0)] == [2, 6]
    assert sorted(Division.objects.values_list("seats_taken", flat=True)) == [6, 30]


def test_two_workers_and_mondays_solvers_seat_everyone_once(monkeypatch):
    monkeypatch.setattr(settling, "DIVISIONS_AT_ONCE", 1)
    settle(0)
    regulars, newcomers = people(40), people(3, prefix="new")
    play_in_order(regulars, 0)
    worker = partial(settling.settle, week_begins(1))
    together(worker, worker, *(winning_press(each, 7) for each in regulars[:2] + newcomers))
    worker()
    assert sorted(len(group) for group in groups(1)) == [21, 22]
    divisions = Division.objects.filter(monday=day(7))
    assert sorted(each.seats_taken for each in divisions) == [21, 22]
    assert max(tiers(regulars)) == 2
