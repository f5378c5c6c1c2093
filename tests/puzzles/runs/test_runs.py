from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.db import connection

from puzzles.accounts import guest_preview, guests, lifecycle
from puzzles.core.errors import Conflict
from puzzles.models import Attempt, Puzzle
from puzzles.models.runs import Run, RunBoard
from puzzles.play import attempts, practice
from puzzles.players.models import Player
from puzzles.runs import progress, pruning
from puzzles.runs.description import describe_run
from puzzles.runs.player_data import PLAYER_DATA
from puzzles.rush import bests, simulated, starting
from tests.factories import NOON, TODAY, make_player, make_puzzle
from tests.puzzles.leagues.test_races import at_once

pytestmark = pytest.mark.usefixtures("db", "clock")


def clear(run, number, now):
    attempt = run.boards.get(number=number).attempt
    attempts.add_presses(run.player, attempt.pk, 0, attempt.puzzle.solution, now)


def rush(player, score, began=NOON):
    run = starting.start(player, began)
    for number in range(1, score + 1):
        clear(run, number, began)
    return run


def test_a_run_shows_and_takes_nothing_before_it_starts():
    later = NOON + timedelta(seconds=5)
    run = progress.begin(make_player(), "rush", [make_puzzle()], later, None)
    described = describe_run(run, NOON)
    assert (described["state"], described["attempts"]) == ("waiting", [])
    with pytest.raises(Conflict, match="not reached"):
        clear(run, 1, NOON)
    assert len(describe_run(run, later)["attempts"]) == 1


def test_bests_go_by_the_day_a_rush_began_and_ties_share_a_rank():
    ada, bob, cy, di = map(make_player, ("ada", "bob", "cyd", "dia"))
    for days_ago, score in ((3, 4), (2, 3), (0, 1)):
        rush(ada, score, NOON - timedelta(days=days_ago))
    for player, score in ((bob, 3), (cy, 2), (di, 0), (make_player("outsider"), 4)):
        rush(player, score)
    assert bests.of(ada, NOON) == bests.Bests(today=1, week=3, ever=4)
    table = bests.week_table([ada, bob, cy, di], TODAY)
    assert [(row.rank, row.player, row.best) for row in table] == [
        (1, ada, 3),
        (1, bob, 3),
        (3, cy, 2),
    ]


def test_runs_follow_a_guest_are_downloaded_and_go_with_the_account():
    guest, ada = Player.objects.create_guest(), make_player()
    run = rush(guest, 2)
    adds = guest_preview.effects_of_merge(guest, ada, NOON).adds
    assert {"1 Rush is added.", "Your best Rush becomes 2."} <= set(adds)
    guests.merge(guest, ada, NOON)
    clear(progress.own_run(ada, run.pk, NOON), 3, NOON)
    (downloaded,) = PLAYER_DATA.download(ada)["runs"]
    assert [board["outcome"] for board in downloaded["boards"]] == ["cleared"] * 3 + [None] * 2
    lifecycle.delete_account(ada, NOON)
    practice.discard_unplayed(NOON + timedelta(hours=2))
    assert [model.objects.count() for model in (Run, RunBoard, Attempt, Puzzle)] == [0] * 4


def test_pruning_keeps_only_the_boards_that_were_reached():
    abandoned, later = rush(make_player(), 1), NOON + timedelta(hours=2)
    playing = rush(make_player("bob"), 0, later)
    pruning.prune(later)
    assert [board.outcome for board in abandoned.boards.all()] == ["cleared", "unfinished"]
    assert (abandoned.player.attempts.count(), playing.boards.count()) == (2, progress.READY)
    lifecycle.delete_account(playing.player, later)
    practice.discard_unplayed(later)
    assert Puzzle.objects.count() == 2


@pytest.mark.usefixtures("transactional_db")
def test_requests_that_arrive_together_start_count_and_deal_once():
    ada = make_player()
    assert at_once([partial(starting.start, ada, NOON)] * 3) == []
    run = Run.objects.select_related("player").get()
    assert at_once([partial(clear, run, 1, NOON)] * 3) == []
    assert at_once([partial(progress.own_run, ada, run.pk, NOON)] * 3) == []
    run.refresh_from_db()
    assert (run.score, run.boards.count(), ada.attempts.count()) == (1, 1 + progress.READY, 3)

    end = run.ends_at
    look_late = partial(progress.own_run, ada, run.pk, end + timedelta(seconds=3))
    refusals = at_once([partial(clear, run, 2, end), look_late, look_late])
    run = Run.objects.get()
    assert (refusals, run.score) in (([], 2), (["ended"], 1))
    assert (run.ended_at, ada.attempts.filter(state="solved").count()) == (end, run.score)
    assert not ada.attempts.filter(state="playing").exists()


def test_a_simulated_rush_ends_in_time_and_skill_tells():
    weak, strong = (
        simulated.play(make_player(name), NOON, skill, Random(1))
        for name, skill in (("weak", 0), ("strong", 1))
    )
    assert 0 < weak.score < strong.score
    assert all(run.ended_at <= run.ends_at for run in (weak, strong))


@pytest.mark.django_db(transaction=True)
def test_a_press_that_arrives_as_a_run_is_stopped_is_refused_or_kept(monkeypatch):
    run = progress.begin(make_player(), "rush", [make_puzzle()], NOON, None)
    describe_run(run, NOON)
    attempt, end = run.boards.get(number=1).attempt, attempts.end

    def press():
        try:
            return attempts.add_presses(run.player, attempt.pk, 0, [0], NOON).presses
        except Conflict:
            return []
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        pressing = []

        def end_after_a_press(*arguments):
            if not pressing:
                pressing.append(pool.submit(press))
                wait(pressing, timeout=1)
            end(*arguments)

        monkeypatch.setattr(attempts, "end", end_after_a_press)
        progress.stop(run, NOON)
    assert Attempt.objects.get(pk=attempt.pk).presses == pressing[0].result()
