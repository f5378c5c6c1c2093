from random import Random

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.desk import tasks
from puzzles.desk.insights import difficulty, totals
from puzzles.desk.insights.trends import Share, Trends
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.insights import DayTotal
from puzzles.models.training import Encounter, PlayerRating, PoolBoard
from puzzles.players.models import Player
from puzzles.training import pool, ratings
from puzzles.training.levels import starting_rating
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, make_puzzle, play
from tests.standings import make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def curator(client):
    curator = make_player("curator", is_staff=True)
    curator.groups.add(Group.objects.get_or_create(name="Curator")[0])
    client.force_login(curator)
    return curator


def test_the_page_says_why_it_has_nothing_to_show(client, curator):
    assert "Nothing has been counted yet" in client.get("/admin/").text
    tasks.count_today()
    assert "No play to show yet" in client.get("/admin/").text

    play(make_player(), make_daily(days_ago(10)))
    totals.count_closed_days(NOON)
    assert "Days still to count: 3." in client.get("/admin/").text
    totals.count_closed_days(NOON)
    page = client.get("/admin/").text
    assert "1, with 1 new" in page
    assert page.count("Too little play to tell") == 10

    client.force_login(make_moderator())
    assert "Is it working?" not in client.get("/admin/").text


def test_the_pages_queries_and_their_work_do_not_grow_with_attempts(client, curator):
    if connection.vendor != "sqlite":
        pytest.skip("It counts the steps of SQLite's engine.")

    def cost():
        tasks.count_today()
        totals.count_closed_days(NOON)
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        try:
            with CaptureQueriesContext(connection) as queries:
                assert "Players a day" in client.get("/admin/").text
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(queries), len(steps)

    ada = make_player()
    results = [play(ada, make_daily(days_ago(ago))) for ago in (1, 0)]
    cost()
    queries, steps = cost()
    crowd = Player.objects.bulk_create(Player(username=n, name_key=n) for n in range(500))
    Attempt.objects.bulk_create(
        Attempt(player=player, kind="first", daily=one.daily, puzzle=one.puzzle, started_at=NOON)
        for player in crowd
        for one in results
    )

    assert cost() == (queries, pytest.approx(steps, abs=100))
    assert DayTotal.objects.get(date=TODAY).players == 501


@pytest.mark.parametrize(
    ("dailies", "tries", "efficiency", "verdict"),
    [
        (3, 10, 0.9, "Easier than predicted"),
        (3, 10, 0.72, "Close to the prediction"),
        (3, 10, 0.3, "Harder than predicted"),
        (3, 9, 0.3, "Too little play to tell"),
        (2, 100, 0.3, "Too little play to tell"),
    ],
)
def test_dailies_are_judged_by_technique_once_enough_have_played(
    dailies, tries, efficiency, verdict
):
    for ago in range(dailies, -1, -1):
        make_daily(days_ago(ago), side=4, par=3)
        DayTotal.objects.create(date=days_ago(ago), tries=tries, efficiency=efficiency * tries)
    Puzzle.objects.update(technique="chase", difficulty="medium")
    Daily.objects.filter(date=TODAY).update(voided_at=NOON)

    trends = Trends(TODAY)
    crosses, chase, *_ = difficulty.on_dailies(trends.totals)
    assert (chase.verdict, chase.results, crosses.results) == (verdict, dailies * tries, 0)
    assert trends.weekdays()[TODAY.weekday()].at_par == Share()


@pytest.mark.parametrize("error", [-200, 0, 200])
def test_training_finds_a_wrong_prediction_from_a_few_results_on_each_board(error):
    rng, puzzle = Random(1), make_puzzle(side=4, par=3)
    start = starting_rating(puzzle.effort)
    for number in range(120):
        puzzle.pk = None
        puzzle.save()
        board = PoolBoard(
            puzzle=puzzle, key=number, technique="chase", symmetric=False, rating=start
        )
        board.deviation, board.volatility = pool.FIRST_DEVIATION, pool.VOLATILITY
        for _ in range(3):
            skill = rng.gauss(start, 100)
            own = PlayerRating(rating=skill, deviation=60, volatility=0.06, ease=0)
            wins = rng.random() < 1 / (1 + 10 ** ((start + error - skill) / 400))
            ratings.settle(Encounter(), own, board, wins, NOON)
        board.save()
        if number == 3:
            difficulty.total_training()
            assert difficulty.in_training()[1].verdict == "Too little play to tell"

    difficulty.total_training()
    chase = difficulty.in_training()[1]
    assert (chase.is_enough, chase.results, chase.predicted) == (True, 360, pytest.approx(start))
    assert chase.observed == pytest.approx(start + error, abs=50)
