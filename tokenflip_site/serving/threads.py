"""Runs work in bounded pools of threads, and stops waiting when it cannot get done."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from puzzles.web.limits import pools
from tokenflip_site.serving.refusals import Busy, DatabaseSilent
from tokenflip_site.serving.watchdog import Watchdog

T = TypeVar("T")

# How often a request that is still unanswered asks whether to go on waiting.
PATIENCE_SECONDS = 1.0
QUEUE_SECONDS = 30.0
HEALTH_SECONDS = 4.0


class Threads:
    def __init__(self) -> None:
        self._executors = {pool: ThreadPoolExecutor(pool.threads, pool.name) for pool in pools.ALL}
        self._admitted: Counter[pools.Pool] = Counter()
        self._watchdog = Watchdog()

    async def run(self, pool: pools.Pool, work: Callable[[], T]) -> T:
        needs_database = pool is not pools.FILES
        if needs_database and self._watchdog.is_silent:
            raise DatabaseSilent
        if self._admitted[pool] >= pool.room:
            raise Busy
        self._admitted[pool] += 1
        began = time.monotonic()
        job = self._executors[pool].submit(work)
        outcome = asyncio.wrap_future(job)
        try:
            while not (await asyncio.wait([outcome], timeout=PATIENCE_SECONDS))[0]:
                waited = time.monotonic() - began
                if needs_database:
                    self._watchdog.ask()
                    if self._watchdog.is_silent or (
                        pool is pools.HEALTH and waited >= HEALTH_SECONDS
                    ):
                        raise DatabaseSilent
                # Only a job that has not begun can be cancelled.
                if waited >= QUEUE_SECONDS and job.cancel():
                    raise Busy
            return outcome.result()
        finally:
            outcome.cancel()
            self._admitted[pool] -= 1
