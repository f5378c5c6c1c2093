"""A day with more players than one transaction recounts."""

import pytest

from puzzles.core.periods import Span
from puzzles.models import Attempt, Daily
from puzzles.standings import day_table, voiding
from puzzles.standings.period_table import PeriodTable
from tests.factories import NOON, days_ago, make_daily, play
from tests.standings import assert_equal_to_a_rebuild, crowd, finish_recounts


@pytest.fixture
def yesterday(db, monkeypatch):
    monkeypatch.setattr(voiding, "PLAYERS_AT_ONCE", 2)
    return make_daily(days_ago(1))


def all_time_points():
    return [row.points for row in PeriodTable.containing(Span.ALL, None, NOON).rows()]


@pytest.mark.parametrize(("players", "batches_left"), [(0, 0), (2, 0), (3, 1), (4, 1), (5, 2)])
def test_the_first_batch_goes_with_the_change_and_the_rest_is_owed(
    yesterday, players, batches_left
):
    crowd(yesterday, *[0] * players)

    voiding.void(yesterday, "It leaked.", NOON)

    assert len(all_time_points()) == max(0, players - 2)
    assert [voiding.recount_some() for _ in range(3)].count(True) == batches_left
    assert all_time_points() == []
    assert not Daily.objects.being_recounted().exists()


def test_the_days_own_table_goes_before_its_players_are_recounted(yesterday):
    *_, last = crowd(yesterday, 0, 0, 0)

    voiding.void(yesterday, "It leaked.", NOON)

    table = day_table.DayTable.of(yesterday)
    assert (table.count, table.rows(), table.row_of(last)) == (0, [], None)
    assert day_table.rank_of(Attempt.objects.get(player=last)) is None


def test_restoring_midway_mends_a_total_that_a_finish_had_recounted(yesterday):
    *_, last = crowd(yesterday, 0, 0, 0)
    voiding.void(yesterday, "It leaked.", NOON)
    play(last, make_daily())
    assert all_time_points() == [100]

    voiding.restore(yesterday)
    finish_recounts()

    assert all_time_points() == [200, 100, 100]
    assert_equal_to_a_rebuild()
