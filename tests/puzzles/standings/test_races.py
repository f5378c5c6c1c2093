"""Results that change at the same moment, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from puzzles.accounts import guests, lifecycle
from puzzles.core.periods import Span
from puzzles.models import Attempt
from puzzles.moderation import verdicts
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.standings import ranking, voiding
from puzzles.standings.period_table import PeriodTable
from puzzles.standings.streaks import Streaks, streaks_of
from tests.factories import TODAY, at, days_ago, make_daily, make_player, play, winning_presses
from tests.standings import assert_equal_to_a_rebuild, crowd, finish_recounts, make_moderator

pytestmark = pytest.mark.django_db(transaction=True)

IN_GRACE = at(TODAY, hour=0, minute=30)


def together(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            barrier.wait(30)
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


def last_press(player, daily, over_par=0):
    attempt = attempts.start_daily(player, daily, at(daily.date, hour=0))
    presses = winning_presses(daily.puzzle, over_par)
    return partial(attempts.add_presses, player, attempt.pk, 0, presses, IN_GRACE)


def test_players_who_swap_totals_at_once_are_all_counted():
    yesterday, today = make_daily(days_ago(1)), make_daily()
    for turn in range(4):
        players = crowd(yesterday, 0, 5, 0, 5, 0, 5, prefix=f"turn{turn}-")
        together(*(last_press(each, today, 5 * (i % 2 == 0)) for i, each in enumerate(players)))

    rows = PeriodTable.containing(Span.ALL, None, IN_GRACE).rows()
    assert [(row.rank, row.points) for row in rows] == [(1, 150)] * 24
    assert_equal_to_a_rebuild()


def test_one_player_finishes_two_days_at_once():
    yesterday, today = make_daily(days_ago(1)), make_daily()
    players = [make_player(f"player{index}") for index in range(6)]
    for player in players:
        together(last_press(player, yesterday), last_press(player, today))

    assert {streaks_of(player, IN_GRACE) for player in players} == {Streaks(2, 2)}
    assert_equal_to_a_rebuild()


@pytest.mark.parametrize("voided", [0, 1], ids=["yesterday", "today"])
def test_finishing_while_a_day_is_voided_and_restored(voided):
    dailies = [make_daily(days_ago(1)), make_daily()]
    void = partial(voiding.void, dailies[voided], "The board was shown early.", IN_GRACE)
    for turn, change in enumerate([void, partial(voiding.restore, dailies[voided])] * 2):
        players = crowd(dailies[0], 0, 1, 2, 0, 1, prefix=f"turn{turn}-")
        together(change, *(last_press(player, dailies[1]) for player in players))

        ranked = Attempt.objects.filter(daily=dailies[voided], ranked=True).count()
        assert ranked == (0 if change is void else 5 * (turn + 1))
        assert_equal_to_a_rebuild()


def test_two_workers_recount_a_large_day_while_its_players_finish(monkeypatch):
    monkeypatch.setattr(voiding, "PLAYERS_AT_ONCE", 2)
    yesterday, today = make_daily(days_ago(1)), make_daily()
    players = crowd(yesterday, *[0, 1, 2] * 4)
    voiding.void(yesterday, "The board was shown early.", IN_GRACE)

    together(finish_recounts, finish_recounts, *(last_press(each, today) for each in players[-2:]))

    assert not Attempt.objects.filter(daily=yesterday, ranked=True).exists()
    assert_equal_to_a_rebuild()


def test_finishing_beside_every_other_kind_of_change():
    yesterday, today, moderator = make_daily(days_ago(1)), make_daily(), make_moderator()
    for turn in range(4):
        hidden, struck, leaver, joiner = crowd(yesterday, 0, 0, 0, 0, prefix=f"turn{turn}-")
        guest = Player.objects.create_guest()
        play(guest, today, started=at(TODAY, hour=0))
        together(
            last_press(hidden, today),
            partial(verdicts.hide, moderator, [hidden.pk], "A second account"),
            partial(verdicts.strike, moderator, [struck.attempts.get().pk], "Too fast", IN_GRACE),
            last_press(struck, today),
            partial(lifecycle.delete_account, leaver, IN_GRACE),
            partial(guests.merge, guest, joiner, IN_GRACE),
            *([ranking.rebuild] if turn == 3 else []),
        )
        assert_equal_to_a_rebuild()

    rows = PeriodTable.containing(Span.ALL, None, IN_GRACE).rows()
    assert [row.points for row in rows] == [200] * 4 + [100] * 4
