from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from itertools import permutations
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.daily import recipes, schedule
from puzzles.desk import curation
from puzzles.models import Daily, Puzzle, Recipe
from puzzles.standings.streaks import Streaks, streaks_of
from solver import Board, solve
from solver.symmetry import canonical_key
from tests.desk import ahead, make_chosen, set_status
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, make_puzzle, play
from tests.standings import finish_recounts

pytestmark = pytest.mark.django_db


def test_with_no_worker_the_first_request_gets_a_verified_puzzle(client, clock):
    answer = client.get("/api/v1/daily/").json()
    puzzle = Daily.objects.get(date=TODAY, number=1).puzzle
    assert puzzle.status == Puzzle.Status.VERIFIED
    assert answer["par"] == puzzle.par == solve(puzzle.board).length
    assert puzzle.board.press(*puzzle.solution).is_solved


@pytest.mark.django_db(transaction=True)
def test_twenty_first_requests_at_once_create_one_puzzle(clock):
    start = Barrier(20)

    def visit(_):
        start.wait()
        try:
            return Client().get("/api/v1/daily/")
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as threads:
        responses = list(threads.map(visit, range(20)))
    assert {response.status_code for response in responses} == {200}
    assert {response.json()["number"] for response in responses} == {1}
    assert Daily.objects.count() == Puzzle.objects.count() == 1


@pytest.mark.parametrize(
    ("first", "hours_a_day"),
    [(date(2027, 3, 13), [24, 23, 24]), (date(2027, 11, 6), [24, 25, 24])],
)
def test_new_york_has_one_daily_a_date_as_the_clocks_change(
    client, clock, settings, first, hours_a_day
):
    settings.TIME_ZONE = "America/New_York"
    midnight = datetime(
        first.year, first.month, first.day, 5 if first.month == 3 else 4, tzinfo=UTC
    )
    for index, hours in enumerate(hours_a_day):
        next_midnight = midnight + timedelta(hours=hours)
        for moment in (
            midnight,
            midnight + timedelta(hours=3),
            next_midnight - timedelta(seconds=1),
        ):
            clock.move_to(moment)
            answer = client.get("/api/v1/daily/").json()
            assert (answer["date"], answer["number"]) == (str(first + timedelta(index)), index + 1)
            assert datetime.fromisoformat(answer["next_at"]) == next_midnight
        midnight = next_midnight
    assert Daily.objects.count() == 3


@pytest.mark.one_database
def test_a_year_with_no_curator_has_a_new_verified_puzzle_every_day():
    for count in range(365):
        schedule.fill_schedule(at(ahead(count)))
    year = list(Daily.objects.published().select_related("puzzle").order_by("date"))
    assert [(daily.date, daily.number) for daily in year] == [(ahead(n), n + 1) for n in range(365)]
    keys = {canonical_key(daily.puzzle.board) for daily in year}
    assert len(keys - EXAMPLE_KEYS) == 365
    for daily in year:
        assert daily.puzzle.status == Puzzle.Status.VERIFIED
        assert daily.puzzle.par == solve(daily.puzzle.board).length
        assert recipes.distance(daily.puzzle, recipes.recipe_on(daily.date)) == 0
    assert schedule.days_scheduled(at(ahead(364))) == schedule.DAYS_AHEAD


def use_one_tiny_recipe():
    """Turned and mirrored, 2×2 has a single board of par 1."""
    Recipe.objects.all().delete()
    Recipe.objects.bulk_create(
        Recipe(weekday=weekday, min_side=2, max_side=2, min_par=1, max_par=1)
        for weekday in range(7)
    )


def test_a_used_up_recipe_is_widened():
    use_one_tiny_recipe()
    schedule.fill_schedule(NOON)
    puzzles = [daily.puzzle for daily in Daily.objects.order_by("date")]
    assert len({puzzle.key for puzzle in puzzles}) == 1 + schedule.DAYS_AHEAD
    assert (puzzles[0].width, puzzles[0].par) == (2, 1)
    assert (puzzles[1].width, puzzles[1].par) == (2, 2)
    assert puzzles[-1].width > 2


def test_a_generated_board_is_never_one_that_curators_hold():
    use_one_tiny_recipe()
    held = make_puzzle(Board.parse("bb/bw"))
    assert schedule.todays_daily(NOON).key != held.key


def test_the_date_does_not_decide_the_board():
    assert len({schedule.generate_puzzle(ahead(3)).key for _ in range(3)}) > 1


def test_a_pending_puzzle_is_verified_before_it_is_published():
    puzzle = make_chosen(ahead(1), par=4).puzzle
    set_status(puzzle, Puzzle.Status.PENDING)
    published = schedule.todays_daily(at(ahead(1))).puzzle
    assert (published.pk, published.status, published.par) == (puzzle.pk, "verified", 4)


@pytest.mark.parametrize("status", [Puzzle.Status.PENDING, Puzzle.Status.FAILED])
def test_a_puzzle_that_fails_is_replaced_and_stays_in_the_library(status):
    broken = make_chosen(ahead(1), side=5).puzzle
    Puzzle.objects.filter(pk=broken.pk).update(rows="bwwww/wwwww/wwwww/wwwww/wwwww")
    set_status(broken, status)
    daily = schedule.todays_daily(at(ahead(1)))
    broken.refresh_from_db()
    assert (daily.number, daily.puzzle.status) == (1, Puzzle.Status.VERIFIED)
    assert daily.puzzle != broken
    assert broken.status == Puzzle.Status.FAILED


def test_automatic_filling_leaves_a_curators_choice_alone():
    chosen = make_chosen(ahead(3))
    schedule.fill_schedule(NOON)
    assert schedule.fill_day(ahead(3)) == chosen
    assert schedule.todays_daily(at(ahead(3))).puzzle == chosen.puzzle


def test_a_choice_made_while_a_board_is_being_generated_stands(monkeypatch):
    generate, drawn = schedule.generate_puzzle, make_puzzle()

    def interrupted(day):
        curation.assign(drawn, day, NOON)
        return generate(day)

    monkeypatch.setattr(schedule, "generate_puzzle", interrupted)
    assert schedule.fill_day(ahead(1)).puzzle == drawn
    assert Puzzle.objects.count() == 1


def test_days_that_passed_while_the_site_was_off_are_never_published():
    make_daily()
    chosen, automatic = make_chosen(ahead(1)).puzzle, schedule.fill_day(ahead(2)).puzzle
    schedule.fill_schedule(at(ahead(5)))
    published = Daily.objects.published().order_by("date").values_list("date", "number")
    assert list(published) == [(TODAY, 1), (ahead(5), 2)]
    assert not Daily.objects.filter(date__range=(ahead(1), ahead(4))).exists()
    assert Puzzle.objects.filter(pk=chosen.pk).exists()
    assert not Puzzle.objects.filter(pk=automatic.pk).exists()


def test_numbers_and_streaks_follow_the_dates_when_a_new_zone_turns_the_date_back(settings):
    ada, evening_in_america = make_player(), at(TODAY, hour=3)
    play(ada, make_daily(days_ago(2)))
    play(ada, make_daily(), started=at(TODAY, hour=2))
    settings.TIME_ZONE = "America/Los_Angeles"

    assert schedule.todays_daily(evening_in_america).number == 2
    finish_recounts()

    assert list(Daily.objects.order_by("date").values_list("number", flat=True)) == [1, 2, 3]
    assert streaks_of(ada, NOON) == Streaks(current=1, best=1)


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_numbers_follow_the_dates_in_whatever_order_days_are_published(order):
    for ago in order:
        make_daily(days_ago(ago))

    assert list(Daily.objects.order_by("date").values_list("number", flat=True)) == [1, 2, 3, 4]
