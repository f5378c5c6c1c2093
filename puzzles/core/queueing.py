import logging
from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from celery import Task, shared_task
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from puzzles.core import outside
from puzzles.core.pauses import RetryPause

logger = logging.getLogger(__name__)

MAIN_QUEUE, OUTSIDE_QUEUE = "celery", "outside"
INTERVALS: dict[str, timedelta] = {}
QUEUES: dict[str, str] = {}
RETRY_SECONDS = 5.0
_pause = RetryPause(RETRY_SECONDS)


def periodic(
    every: timedelta, *, name: str, calls_outside: bool = False
) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """Declare a task that beat runs at start-up, and at this interval from then on.

    Queued messages carry `name`, so it must stay the same when the module moves.
    A job that `calls_outside`, such as to a mail server, goes to a worker of its own,
    and is skipped while sending is paused.
    """

    def declare(function: Callable[[], None]) -> "Task[[], None]":
        INTERVALS[name] = every
        QUEUES[name] = OUTSIDE_QUEUE if calls_outside else MAIN_QUEUE

        @wraps(function)
        def run() -> None:
            if not (calls_outside and outside.is_paused()):
                function()

        return shared_task(name=name)(run)

    return declare


def wake(task: "Task[[], None]") -> None:
    """Queue a task once the transaction commits. With the broker down, a sweep does the work."""

    def send() -> None:
        if _pause.is_on:
            return
        try:
            task.delay()
        except (OperationalError, RedisError, OSError) as error:
            _pause.begin()
            logger.warning("Could not queue %s: %s", task.name, type(error).__name__)

    transaction.on_commit(send)
