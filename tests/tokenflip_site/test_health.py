from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from puzzles.core import workers
from puzzles.core.pauses import RetryPause
from puzzles.models.mail import MailFault
from tests.factories import NOON, days_ago, make_daily
from tokenflip_site import outages

pytestmark = pytest.mark.django_db


def test_a_site_that_no_worker_has_touched_is_degraded_but_up(client):
    answer = client.get("/healthz")
    assert answer.status_code == 200
    assert answer.json() == {
        "status": "degraded",
        "database": "ok",
        "broker": "ok",
        "mail": "off",
        "sending": "ok",
        "backup": "pending",
        "backup_at": None,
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


def test_failing_mail_degrades_it_without_saying_why(client, clock, settings):
    settings.MAIL_ENABLED = True
    make_daily(days_ago(-1), published=False)
    workers.record_heartbeat(NOON)
    report = client.get("/healthz").json()
    assert (report["status"], report["mail"]) == ("ok", "ok")
    MailFault.objects.create(reason="The password was refused.", after_connecting=False)
    answer = client.get("/healthz")
    assert (answer.json()["status"], answer.json()["mail"]) == ("degraded", "down")
    assert "password" not in answer.text


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It needs SQLite's page limit.")
@pytest.mark.django_db(transaction=True)
def test_it_is_down_when_a_write_did_not_fit_though_a_smaller_one_would(client, monkeypatch):
    monkeypatch.setattr(outages, "recently_full", RetryPause(60))
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA max_page_count").fetchone()
        (pages,) = cursor.execute("PRAGMA max_page_count = 1").fetchone()
        try:
            with pytest.raises(OperationalError) as full:
                MailFault.objects.create(reason="a" * 4096 * pages, after_connecting=False)
        finally:
            cursor.execute(f"PRAGMA max_page_count = {usual}")
    assert client.get("/healthz").status_code == 200
    outages.note_failure(full.value)
    assert client.get("/healthz").status_code == 503


def test_it_reads_the_backups_state_once(client):
    with CaptureQueriesContext(connection) as queries:
        client.get("/healthz")
    assert sum("backupstate" in query["sql"] for query in queries) == 1
