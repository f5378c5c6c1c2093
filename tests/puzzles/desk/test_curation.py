from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from django.db import connection

from puzzles.boards import examples
from puzzles.core.errors import Conflict, Invalid, RuleError
from puzzles.daily import recipes, schedule
from puzzles.desk import curation, planning
from puzzles.models import Daily, Puzzle
from solver.symmetry import rotate
from tests.desk import ahead, make_chosen, set_status
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_puzzle

pytestmark = pytest.mark.django_db


def calendar():
    return dict(Daily.objects.values_list("date", "puzzle"))


def refusal(change, *arguments):
    before = calendar()
    with pytest.raises(RuleError) as raised:
        change(*arguments)
    assert calendar() == before
    return raised.value.code


def test_a_choice_replaces_an_automatic_puzzle_which_is_then_gone():
    schedule.fill_day(ahead(1))
    daily = make_chosen(ahead(1))
    assert daily.is_curated
    assert list(Puzzle.objects.all()) == [daily.puzzle]


def test_a_choice_is_replaced_only_by_someone_who_saw_it_and_returns_to_the_library():
    first, second = make_chosen(ahead(1)).puzzle, make_puzzle()
    assert refusal(curation.assign, second, ahead(1), NOON) == "day_taken"
    assert refusal(curation.reroll, ahead(1), NOON) == "day_taken"
    curation.assign(second, ahead(1), NOON, first.pk)
    assert calendar() == {ahead(1): second.pk}
    assert list(planning.ready()) == [first]


@pytest.mark.parametrize("day", [TODAY, days_ago(1), date.min])
def test_a_day_that_has_begun_cannot_be_changed(day):
    today, future = make_daily(), make_chosen(ahead(1))
    seen = today.puzzle_id
    assert refusal(curation.assign, make_puzzle(), day, NOON, seen) == "day_begun"
    for change in (curation.reroll, curation.clear, curation.keep):
        assert refusal(change, day, NOON, seen) == "day_begun"
    assert refusal(curation.move, day, ahead(2), NOON, seen, None) == "day_begun"
    assert refusal(curation.move, ahead(1), day, NOON, future.puzzle_id, seen) == "day_begun"


def test_a_request_from_just_before_midnight_cannot_change_the_published_day():
    daily = make_chosen(ahead(1))
    schedule.todays_daily(at(ahead(1), 0))
    assert refusal(curation.clear, ahead(1), at(TODAY, 23, 59), daily.puzzle_id) == "day_begun"


def test_what_cannot_be_a_daily_is_refused():
    used = make_daily().puzzle
    pending, failed = make_puzzle(), make_puzzle()
    set_status(pending, Puzzle.Status.PENDING)
    set_status(failed, Puzzle.Status.FAILED)
    schedule.fill_day(ahead(1))
    for puzzle, code in [
        (pending, "not_verified"),
        (failed, "not_verified"),
        (make_puzzle(rotate(used.board)), "repeat"),
        (make_puzzle(rotate(examples.SAMPLE)), "example"),
    ]:
        assert refusal(curation.assign, puzzle, ahead(1), NOON) == code
    with pytest.raises(Invalid, match="50 years"):
        curation.assign(make_puzzle(), date.max, NOON)


def test_many_days_are_taken_together_or_not_at_all():
    make_chosen(ahead(3))
    schedule.fill_day(ahead(1))
    plan = {ahead(count): make_puzzle() for count in (1, 2, 3)}
    assert refusal(curation.assign_many, plan, NOON) == "day_taken"
    assert (
        refusal(curation.assign_many, dict.fromkeys([ahead(1), ahead(2)], plan[ahead(1)]), NOON)
        == "repeat"
    )


def test_moving_swaps_with_whatever_is_there():
    chosen, automatic = make_chosen(ahead(1)).puzzle_id, schedule.fill_day(ahead(2)).puzzle_id
    curation.move(ahead(1), ahead(2), NOON, chosen, automatic)
    assert calendar() == {ahead(1): automatic, ahead(2): chosen}
    assert curation.open_days(2, NOON) == [ahead(1), ahead(3)]
    curation.move(ahead(1), ahead(9), NOON, automatic, None)
    assert calendar() == {ahead(9): automatic, ahead(2): chosen}
    assert Daily.objects.get(date=ahead(9)).is_curated


def test_a_move_from_a_stale_page_is_refused():
    mine, theirs = make_chosen(ahead(1)).puzzle_id, make_chosen(ahead(2)).puzzle_id
    assert refusal(curation.move, ahead(1), ahead(2), NOON, mine, None) == "day_taken"
    assert refusal(curation.move, ahead(3), ahead(4), NOON, theirs, None) == "day_changed"


def test_a_reroll_follows_the_recipe_and_can_be_kept():
    old = schedule.fill_day(ahead(2))
    new = curation.reroll(ahead(2), NOON)
    assert new.key != old.key
    assert recipes.distance(new.puzzle, recipes.recipe_for(ahead(2).weekday())) == 0
    assert refusal(curation.keep, ahead(2), NOON, old.puzzle_id) == "day_changed"
    curation.keep(ahead(2), NOON, new.puzzle_id)
    assert ahead(2) not in curation.open_days(5, NOON)


def test_approved_puzzles_go_to_the_open_days_whose_recipes_they_fit():
    make_chosen(ahead(1))
    monday = make_puzzle(side=4, par=3, technique="crosses")
    saturday = make_puzzle(side=7, par=10, technique="one-guess")
    odd_one, friday = make_puzzle(side=9, par=4), make_puzzle(par=8, technique="one-guess")
    matches = planning.match(planning.ready(), 31, NOON)
    assert [(one.date, one.puzzle, one.fits_recipe) for one in matches] == [
        (ahead(2), friday, True),
        (ahead(3), saturday, True),
        (ahead(4), odd_one, False),
        (ahead(5), monday, True),
    ]


@pytest.mark.django_db(transaction=True)
def test_of_curators_racing_for_a_day_one_wins_and_the_rest_are_told():
    puzzles = [make_puzzle() for _ in range(6)]
    start = Barrier(len(puzzles) + 1)

    def take(puzzle):
        start.wait()
        try:
            if puzzle is None:
                return schedule.fill_day(ahead(1)) and None
            return curation.assign(puzzle, ahead(1), NOON).puzzle_id
        except Conflict as conflict:
            return conflict.code
        finally:
            connection.close()

    with ThreadPoolExecutor(start.parties) as threads:
        outcomes = list(threads.map(take, [*puzzles, None]))
    assert outcomes.count("day_taken") == 5
    assert calendar()[ahead(1)] in outcomes
    assert Puzzle.objects.count() == 6
