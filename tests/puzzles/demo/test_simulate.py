from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from puzzles.boards import scoring
from puzzles.daily import schedule
from puzzles.demo import simulation
from puzzles.desk.insights import counting
from puzzles.divisions import settling
from puzzles.models import Attempt, Daily, ScoreCount
from puzzles.models.divisions import PlayerTier, Seat
from puzzles.models.runs import Run
from puzzles.models.standings import PeriodTotal, Streak, Tally
from puzzles.models.training import PoolBoard
from puzzles.play import attempts
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.training import record
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player
from tests.standings import assert_equal_to_a_rebuild, crowd, stored_standings

pytestmark = pytest.mark.usefixtures("transactional_db", "clock")


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def test_simulated_attempts_are_valid_under_the_rules():
    output = run("simulate", "--players=40", "--days=7")

    played = Attempt.objects.select_related("puzzle", "daily")
    assert len(played) > 40
    assert "Playing: 7 of 7" in output
    assert f"Attempts: {len(played):,}." in output
    for attempt in played:
        board, presses = attempt.puzzle.board, attempt.presses
        assert not any(board.press(*presses[:made]).is_solved for made in range(len(presses)))
        assert board.press(*presses).is_solved == attempt.is_solved
        assert attempt.score == scoring.score(presses)
        assert attempt.elapsed_ms == attempts.elapsed_ms(attempt, NOON)
        assert attempt.on_time == attempts.is_in_time(attempt, attempt.ended_at)
        assert attempt.ended_at <= NOON
    for player in Player.objects.all():
        names.validate_name(player.username)
        assert player.username.startswith("sim-")
        assert player.is_simulated
        assert not player.has_usable_password()
    assert_equal_to_a_rebuild()


def test_newcomers_go_on_arriving_and_some_play_before_they_sign_up():
    simulation.simulate(40, 4, NOON, Random(1))

    later = [counting.figures_of(days_ago(ago), is_over=True) for ago in (2, 1, 0)]
    assert all(figures["newcomers"] for figures in later)
    assert 0 < sum(one["sign_ups"] for one in later) < sum(one["newcomers"] for one in later)
    assert not Player.objects.filter(date_joined__gt=NOON).exists()


def test_the_first_half_of_the_players_have_trained():
    run("simulate", "--players=5", "--days=3")

    for player in Player.objects.order_by("pk")[:3]:
        history = list(record.results_of(player).values_list("rated_at", "rating_after"))
        assert history == sorted(history)
        assert (player.rating.played, player.rating.rating) == (len(history), history[-1][1])
    assert Run.objects.get().ended_at <= NOON
    played = sum(PoolBoard.objects.values_list("played", flat=True))
    assert played == Attempt.objects.filter(kind="rated").count()


def test_dailies_are_numbered_by_date_though_today_came_first():
    today = schedule.todays_daily(NOON)
    make_daily(days_ago(-1), published=False)

    run("simulate", "--players=2", "--days=3")
    run("simulate", "--players=3", "--days=4")

    numbers = Daily.objects.order_by("date").values_list("number", flat=True)
    assert list(numbers) == [1, 2, 3, 4, None]
    assert schedule.todays_daily(NOON).puzzle == today.puzzle
    assert Player.objects.count() == 5


def test_nobody_has_finished_a_day_that_has_only_just_begun(clock):
    clock.move_to(at(TODAY, hour=0))
    assert "Attempts: 0." in run("simulate", "--players=10", "--days=1")


@pytest.mark.parametrize("make_real_player", [make_player, Player.objects.create_guest])
def test_a_site_with_a_real_player_is_refused(make_real_player):
    make_real_player()

    with pytest.raises(CommandError, match="real players") as refusal:
        run("simulate", "--players=2", "--days=2")

    assert refusal.value.returncode == 2
    assert (Player.objects.count(), Daily.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    "size", ["--players=0", "--days=-1", "--days=3651", "--players=1000000 --days=21"]
)
def test_an_impossible_size_is_refused(size):
    with pytest.raises(CommandError, match=size.split("=")[0]) as refusal:
        run("simulate", *size.split())
    assert refusal.value.returncode == 2


def test_rebuild_standings_mends_everything_stored():
    crowd(make_daily(), 0, 0, 2)
    right = stored_standings()
    Attempt.objects.filter(points=100).update(ranked=False, points=3)
    ScoreCount.objects.update(players=9)
    PeriodTotal.objects.update(points=1)
    Streak.objects.update(best=40)
    Tally.objects.create(table="all 0001-01-01", value=7, players=2)

    assert "Ranked results: 3." in run("rebuild_standings")
    assert stored_standings() == right


def test_a_demo_has_divisions_with_a_past_even_if_a_worker_ran_first():
    settling.settle(NOON)
    simulation.simulate(12, 5, NOON, Random(1))
    this_week = PeriodTotal.objects.filter(period=f"week {days_ago(2)}")
    seated = Seat.objects.filter(monday=days_ago(2)).values_list("player")
    assert set(seated) >= set(this_week.values_list("player")) != set()
    assert PlayerTier.objects.filter(tier=2).exists()
