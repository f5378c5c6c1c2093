"""Celery's Redis broker, with one waiting message a job."""

import time
from typing import Any

from kombu.transport import redis
from kombu.utils.json import loads

from tokenflip_site.job_messages import plain_job

# Several times the number of jobs.
NEWEST_COMPARED = 100


class Channel(redis.Channel):  # type: ignore[misc]
    def _put(self, queue: str, message: Any, **options: Any) -> None:
        if job := plain_job(message):
            with self.conn_or_acquire() as client:
                waiting = client.lrange(queue, 0, NEWEST_COMPARED - 1)
            if any(plain_job(loads(other)) == job for other in waiting):
                return
        message["headers"]["queued_at"] = time.time()
        super()._put(queue, message, **options)

    def waiting_since(self, queue: str) -> float | None:
        with self.conn_or_acquire() as client:
            oldest = client.lindex(queue, -1)
        return loads(oldest)["headers"].get("queued_at") if oldest else None


class Transport(redis.Transport):  # type: ignore[misc]
    Channel = Channel
