from dataclasses import asdict
from datetime import timedelta
from random import Random

import pytest

from puzzles.models.training import PlayerRating
from puzzles.play import attempts
from puzzles.training import dealing, summary
from tests.factories import NOON, make_player


@pytest.mark.usefixtures("db", "clock")
def test_a_stored_summary_with_later_results_equals_a_fresh_one(monkeypatch):
    monkeypatch.setattr(summary, "STORED_AFTER", 3)
    ada, rng = make_player(), Random(1)
    for day in range(5):
        now = NOON + timedelta(days=day // 2)
        attempts.give_up(ada, dealing.next_attempt(ada, None, now, rng).pk, now)
        resumed = summary.summary_of(ada)
    assert PlayerRating.objects.get().summary["played"] == 3
    PlayerRating.objects.update(summary=None)
    assert asdict(resumed) == asdict(summary.summary_of(ada))
    assert resumed.played == 5


def test_a_long_history_stays_small_and_keeps_its_ends_and_extremes():
    long = summary.Summary("UTC")
    for number in range(1001):
        long.add_rating(NOON + timedelta(hours=number), 3000 if number == 500 else number)
    assert (long.lowest, long.highest, long.line[-1]) == (0, 3000, 1000)
    assert len(long.line) <= summary.MOST_SAMPLES + 1
    assert len(long.by_day) == summary.DAYS_KEPT
