"""Runs work in bounded pools of threads, and stops waiting when it cannot get done."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from puzzles.web.limits import pools
from tokenflip_site.serving.refusals import Busy, DatabaseSilent, Refusal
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
        if pool is not pools.FILES and self._watchdog.is_silent:
            raise DatabaseSilent
        if self._admitted[pool] >= pool.room:
            raise Busy
        loop = asyncio.get_running_loop()
        began, woken = loop.time(), asyncio.Event()
        job = self._executors[pool].submit(work)
        # asyncio.wait would do this too, with more turns of the loop for every request.
        job.add_done_callback(lambda _: loop.call_soon_threadsafe(woken.set))
        self._admitted[pool] += 1
        try:
            while True:
                alarm = loop.call_later(PATIENCE_SECONDS, woken.set)
                await woken.wait()
                alarm.cancel()
                woken.clear()
                if job.done():
                    return job.result()
                if refusal := self._reason_to_stop(pool, job, loop.time() - began):
                    raise refusal
        finally:
            job.cancel()
            self._admitted[pool] -= 1

    def _reason_to_stop(self, pool: pools.Pool, job: Future[T], waited: float) -> Refusal | None:
        if pool is not pools.FILES:
            self._watchdog.ask()
            if self._watchdog.is_silent or (pool is pools.HEALTH and waited >= HEALTH_SECONDS):
                return DatabaseSilent()
        # Only a job that has not begun can be cancelled.
        return Busy() if waited >= QUEUE_SECONDS and job.cancel() else None
