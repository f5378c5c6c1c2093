"""Both brokers, through Celery's own publishing."""

import os
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
import time_machine
from celery import Celery
from celery.beat import Scheduler

from puzzles.accounts.tasks import send_mail
from puzzles.core.queueing import INTERVALS
from puzzles.daily.tasks import sweep
from tests.services.servers import Redis
from tokenflip_site import celery


def folder_app(folder):
    app = Celery(broker="filesystem://localhost", set_as_current=False, fixups=[])
    app.conf.broker_transport = "tokenflip_site.embedded_queue:Transport"
    app.conf.broker_transport_options = {"data_folder_in": folder, "data_folder_out": folder}
    return app


@pytest.fixture(params=["folder", "redis"])
def app(request, tmp_path):
    if request.param == "folder":
        yield folder_app(tmp_path)
        return
    with Redis() as redis, Celery(broker=redis.url, set_as_current=False, fixups=[]) as app:
        app.conf.broker_transport = "tokenflip_site.redis_queue:Transport"
        yield app


def drain(app):
    with app.connection_for_read() as connection:
        messages = iter(lambda: connection.default_channel.basic_get("celery", no_ack=True), None)
        return [message.headers["task"] for message in messages]


def test_a_job_has_one_waiting_message_however_long_no_worker_comes(app):
    for _ in range(50):
        app.send_task("jobs.sweep", ())
        app.send_task("jobs.verify", ())
    assert sorted(drain(app)) == ["jobs.sweep", "jobs.verify"]
    app.send_task("jobs.sweep", ())
    assert drain(app) == ["jobs.sweep"]


def test_a_queue_knows_since_when_its_oldest_job_has_waited(app):
    def waiting_since():
        with app.connection_for_read() as connection:
            return connection.default_channel.waiting_since("celery")

    assert waiting_since() is None
    app.send_task("jobs.sweep", ())
    first = waiting_since()
    assert first == pytest.approx(time.time(), abs=60)
    app.send_task("jobs.sweep", ())
    app.send_task("jobs.verify", ())
    assert waiting_since() == first
    drain(app)
    assert waiting_since() is None


def test_messages_with_arguments_are_all_kept(app):
    for number in (1, 1, 2):
        app.send_task("jobs.verify", (number,))
    assert drain(app) == ["jobs.verify"] * 3


def test_a_backlog_is_listed_once_and_drained_oldest_first(tmp_path, monkeypatch):
    app, names = folder_app(tmp_path), [f"job{number}" for number in range(30, 0, -1)]
    for second, name in enumerate(names):
        app.send_task(name, ())
        os.utime(tmp_path / f"{name}.celery.msg", (second, second))
    listings, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: listings.append(folder) or listdir(folder))
    assert drain(app) == names
    assert len(listings) == 2


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\xff", b'{"body": ""}'])
def test_a_file_that_is_no_message_is_set_aside(tmp_path, content):
    app = folder_app(tmp_path)
    (tmp_path / "1_broken.celery.msg").write_bytes(content)
    app.send_task("jobs.sweep", ())
    assert drain(app) == ["jobs.sweep"]
    assert [file.name for file in tmp_path.iterdir()] == ["1_broken.celery.unreadable"]


def test_a_full_disk_leaves_no_draft(tmp_path, monkeypatch):
    def run_out_of_space(file, text):
        file.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", run_out_of_space)
    with pytest.raises(OSError, match="No space"):
        folder_app(tmp_path).send_task("jobs.sweep", (), retry=False)
    assert list(tmp_path.iterdir()) == []


def test_beat_runs_every_job_at_once_just_after_the_clocks_go_forward(monkeypatch):
    paris = Celery(set_as_current=False, fixups=[])
    paris.conf.timezone = "Europe/Paris"
    monkeypatch.setattr(celery, "app", paris)
    monkeypatch.setattr("puzzles.core.queueing.INTERVALS", {"sweep": timedelta(seconds=30)})
    with time_machine.travel(datetime(2027, 3, 28, 1, 0, 10, tzinfo=UTC)):
        scheduler = Scheduler(paris, lazy=True)
        celery.schedule_periodic_tasks(SimpleNamespace(scheduler=scheduler))
        assert scheduler.schedule["sweep"].is_due().is_due


def test_calls_to_the_outside_leave_the_main_queue():
    celery.app.loader.import_default_modules()
    queues = {name: celery.app.amqp.router.route({}, name)["queue"].name for name in INTERVALS}
    assert queues[sweep.name] == "celery"
    assert queues[send_mail.name] == "outside"
