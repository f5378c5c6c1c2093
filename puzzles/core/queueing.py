import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery import Task, shared_task
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)

INTERVALS: dict[str, timedelta] = {}
RETRY_SECONDS = 5.0
_retry_at = 0.0


def periodic(every: timedelta, name: str = "") -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """Declare a task that beat runs at start-up, and at this interval from then on.

    Queued messages carry the name, so pin it: by default it changes when the module moves.
    """

    def declare(function: Callable[[], None]) -> "Task[[], None]":
        pinned = name or f"{function.__module__}.{function.__name__}"
        INTERVALS[pinned] = every
        return shared_task(name=pinned)(function)

    return declare


def wake(task: "Task[Any, Any]", *args: Any) -> None:
    """Queue a task once the transaction commits. With the broker down, a sweep does the work."""

    def send() -> None:
        global _retry_at
        # Pausing after a failure keeps a frozen broker from costing every request a timeout.
        if time.monotonic() < _retry_at:
            return
        try:
            task.delay(*args)
        except (OperationalError, RedisError, OSError) as error:
            _retry_at = time.monotonic() + RETRY_SECONDS
            logger.warning("Could not queue %s: %s", task.name, type(error).__name__)

    transaction.on_commit(send)
