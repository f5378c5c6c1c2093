"""How a worker shows its supervisor that it is neither frozen nor stuck in a job."""

import os
import threading
import time
from contextlib import suppress
from typing import Any

from celery.signals import task_postrun, task_prerun

LONGEST_JOB_SECONDS = 300.0


class Pulse:
    """Touches a file every second, unless the job in hand has run for too long."""

    def __init__(self, file: str, longest_job: float = LONGEST_JOB_SECONDS) -> None:
        self.file, self.longest_job = file, longest_job
        self.deadline = float("inf")

    def start(self) -> None:
        task_prerun.connect(self.begin_job, weak=False)
        task_postrun.connect(self.end_job, weak=False)
        threading.Thread(target=self._keep_beating, daemon=True).start()

    def begin_job(self, **_: Any) -> None:
        self.deadline = time.monotonic() + self.longest_job

    def end_job(self, **_: Any) -> None:
        self.deadline = float("inf")

    def beat(self) -> None:
        if time.monotonic() < self.deadline:
            with suppress(OSError):
                os.utime(self.file)

    def _keep_beating(self) -> None:
        while True:
            self.beat()
            time.sleep(1)
