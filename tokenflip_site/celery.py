import logging
import os
import warnings
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import beat_init, setup_logging, task_prerun, worker_ready

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tokenflip_site.settings")

app = Celery("tokenflip")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["puzzles", "tokenflip_site"])
app.set_default()

# The warning against running as root is about pickled messages, and this site takes only JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)


def route(name: str, *_: Any, **__: Any) -> str | None:
    queue: str | None = import_module("puzzles.core.queueing").QUEUES.get(name)
    return queue


app.conf.task_routes = (route,)


@setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
    logging.captureWarnings(True)


@task_prerun.connect
def adopt_the_time_zone(**_: Any) -> None:
    import_module("puzzles.core.zones").adopt_once()


@worker_ready.connect
def sweep_up(sender: Any, **_: Any) -> None:
    """A worker that starts may be replacing one that died in the middle of a job."""
    queueing = import_module("puzzles.core.queueing")
    for name in queueing.INTERVALS:
        queueing.wake(app.tasks[name])


@beat_init.connect
def schedule_periodic_tasks(sender: Any, **_: Any) -> None:
    # Tasks import models, so they cannot be imported before Celery has set Django up.
    for name, every in import_module("puzzles.core.queueing").INTERVALS.items():
        sender.scheduler.add(
            name=name,
            task=name,
            schedule=every,
            # Beat waits a whole interval unless an entry looks overdue.
            # In UTC, since an hour of local time may not exist.
            last_run_at=datetime.now(UTC) - every,
        )
