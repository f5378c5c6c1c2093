from datetime import timedelta

import pytest

from puzzles.core import workers
from tests.factories import NOON, days_ago, make_daily

pytestmark = pytest.mark.django_db


def test_a_site_that_no_worker_has_touched_is_degraded_but_up(client):
    answer = client.get("/healthz")
    assert answer.status_code == 200
    assert answer.json() == {
        "status": "degraded",
        "database": "ok",
        "broker": "ok",
        "worker": "down",
        "worker_seen_at": None,
        "days_scheduled": 0,
    }


def test_it_counts_days_up_to_the_first_gap_and_notices_a_silent_worker(client, clock):
    for ahead in (1, 2, 4):
        make_daily(days_ago(-ahead), published=False)
    workers.record_heartbeat(NOON)
    report = client.get("/healthz").json()
    assert (report["status"], report["worker"], report["days_scheduled"]) == ("ok", "ok", 2)
    clock.shift(workers.SILENCE_ALLOWED + timedelta(seconds=1))
    report = client.get("/healthz").json()
    assert (report["status"], report["worker"]) == ("degraded", "down")
