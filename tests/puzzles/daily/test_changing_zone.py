"""A change of time zone never turns the calendar back."""

from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from puzzles.core import days, zones
from puzzles.models.upkeep import TimeZoneUse
from tests.api_client import Api
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)
ZONES = ["UTC", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kolkata"]


@pytest.fixture
def restart_in(settings):
    def restart(zone, now):
        settings.TIME_ZONE = zone
        zones.adopt(now)

    yield restart
    days.set_earlier_zones([])


def test_a_move_west_in_the_evening_leaves_yesterday_closed(restart_in, clock):
    yesterday, _ = make_daily(days_ago(1)), make_daily()
    restart_in("UTC", at(days_ago(1), 9))
    clock.move_to(at(TODAY, 2))
    restart_in("America/New_York", at(TODAY, 2))

    copier = make_player("copier")
    assert Api(copier).get("daily/").json()["date"] == str(TODAY)
    assert not play(copier, yesterday, started=at(TODAY, 3)).on_time
    # Today began at the old midnight, and ends at the new one.
    assert days.begins_at(TODAY) == at(TODAY, 0)
    assert days.next_puzzle_at(at(TODAY, 2)) == at(days_ago(-1), 5)


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(ZONES), st.integers(0, 40)), min_size=2, max_size=5))
def test_no_run_of_changes_alters_the_past_or_turns_a_date_back(restart_in, changes):
    TimeZoneUse.objects.all().delete()
    now, seen = NOON, {}
    for zone, hours in changes:
        restart_in(zone, now)
        for _ in range(hours):
            seen[now] = days.date_at(now)
            now += HOUR
    assert list(seen.values()) == sorted(seen.values())
    for moment, day in seen.items():
        assert days.date_at(moment) == day
        assert days.begins_at(day) <= moment < days.next_puzzle_at(moment)
        oldest = days.oldest_open_date(moment)
        assert days.has_closed(oldest - days.ONE_DAY, moment)
        assert not days.has_closed(oldest, moment)
