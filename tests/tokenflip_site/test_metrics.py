import os
import subprocess
import sys
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from puzzles.core import backups, workers
from tests.factories import NOON, days_ago, make_daily
from tests.services.site import Site
from tests.tokenflip_site.test_queues import folder_app
from tokenflip_site.metrics import counting, report

pytestmark = pytest.mark.django_db


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = "sesame"
    return lambda sent="Bearer sesame": client.get("/metrics", headers={"Authorization": sent})


@pytest.mark.parametrize("sent", ["", "Bearer ", "Bearer sesame"])
def test_without_a_token_there_is_no_such_page(client, sent):
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 404


@pytest.mark.parametrize("sent", ["", "Bearer", "Bearer sesam", "Basic sesame", "Bearer sésame"])
def test_only_the_token_opens_it(scrape, sent):
    answer = scrape(sent)
    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
    assert "tokenflip_" not in answer.text


def test_it_gives_the_state_of_the_site(scrape, clock, monkeypatch, tmp_path):
    monkeypatch.setattr(report, "app", folder_app(tmp_path))
    assert "backup_age" not in scrape().text
    for ahead in (1, 2):
        make_daily(days_ago(-ahead), published=False)
    backups.record_success(NOON - timedelta(hours=1))
    report.app.send_task("jobs.sweep", ())
    (message,) = tmp_path.glob("*.msg")
    os.utime(message, (0, NOON.timestamp() - 90))
    assert {
        "tokenflip_days_scheduled 2.0",
        "tokenflip_backup_age_seconds 3600.0",
        'tokenflip_queue_age_seconds{queue="celery"} 90.0',
        'tokenflip_queue_age_seconds{queue="outside"} 0.0',
        'tokenflip_up{part="database"} 1.0',
        'tokenflip_up{part="worker"} 0.0',
    } <= set(scrape().text.splitlines())


def test_it_still_answers_when_the_database_fails(scrape, monkeypatch):
    def fail():
        raise OperationalError("gone")

    monkeypatch.setattr(workers, "last_seen", fail)
    answer = scrape().text
    assert 'tokenflip_up{part="database"} 0.0' in answer
    assert "days_scheduled" not in answer


def test_no_series_is_added_on_a_full_disk(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(OSError, match="No room"):
        counting._series("today", "GET", 200)


def test_neither_metrics_nor_error_reports_are_loaded_unless_asked_for(tmp_path):
    code = "import sys, tokenflip_site.asgi; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=Site(tmp_path).environment)
    assert {b"django", b"prometheus_client", b"sentry_sdk"} & set(loaded.split()) == {b"django"}
