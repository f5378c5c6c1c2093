"""Keeps a set of child processes running, and leaves none behind."""

import logging
import os
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

logger = logging.getLogger(__name__)

SHORTEST_DELAY = 1.0
LONGEST_DELAY = 30.0
GRACE_SECONDS = 5.0
SILENCE_SECONDS = 60.0

# Runs a command beside a shell that waits on a pipe from the supervisor. The pipe closes
# however the supervisor ends, even by SIGKILL, and the shell then kills the whole group.
_TETHER = 'exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } & exec "$@" 3<&-'


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str]
    process: subprocess.Popen[bytes] = field(init=False)
    started_at: float = field(init=False)
    # The least time between starts, which grows while the child keeps dying young.
    delay: float = SHORTEST_DELAY
    # A file that the child keeps touching. If it stops for this long, it is replaced.
    pulse_file: Path | None = None
    silence_allowed: float = SILENCE_SECONDS
    _last_pulse: int = field(init=False, default=0)
    _heard_at: float = field(init=False)

    def start(self) -> None:
        if self.pulse_file:
            with suppress(OSError):
                self.pulse_file.touch()
        # A group of its own, because granian's workers outlive their master.
        self.process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "tokenflip", *self.command],
            env=self.environment,
            stdin=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self.started_at = self._heard_at = time.monotonic()

    def kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def kill_if_silent(self) -> None:
        if self.pulse_file is None or self.process.poll() is not None:
            return
        # Any change counts, since the wall clock can jump. So does a file that cannot be read.
        try:
            pulse = self.pulse_file.stat().st_mtime_ns
        except OSError:
            pulse = self._last_pulse + 1
        if pulse != self._last_pulse:
            self._last_pulse, self._heard_at = pulse, time.monotonic()
        elif time.monotonic() - self._heard_at > self.silence_allowed:
            logger.warning("The %s is frozen, or stuck in a job. Replacing it.", self.name)
            self.process.kill()

    def restart_if_dead(self) -> None:
        status = self.process.poll()
        age = time.monotonic() - self.started_at
        if status is not None and age > self.delay:
            logger.warning("The %s stopped with status %s. Restarting it.", self.name, status)
            # A signal came from outside, and says nothing of whether the child can run.
            is_failing = status >= 0 and age < 2 * LONGEST_DELAY
            self.delay = min(2 * self.delay, LONGEST_DELAY) if is_failing else SHORTEST_DELAY
            self.kill_group()
            self.start()


class Supervisor:
    """Starts the children on entry and stops them on exit."""

    def __init__(self, children: list[Child]) -> None:
        self.children = children
        self.is_stopping = False

    def __enter__(self) -> "Supervisor":
        for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup, a closed terminal must not stop the site.
            if signal_number != signal.SIGHUP or signal.getsignal(signal_number) != signal.SIG_IGN:
                signal.signal(signal_number, self._ask_to_stop)
        for child in self.children:
            child.start()
        return self

    def _ask_to_stop(self, *_: object) -> None:
        self.is_stopping = True

    def pause(self) -> bool:
        """Wait a moment; False once a signal has asked to stop."""
        time.sleep(0.1)
        return not self.is_stopping

    def run(self) -> None:
        while self.pause():
            for child in self.children:
                child.kill_if_silent()
                child.restart_if_dead()

    def __exit__(self, *_: object) -> None:
        for child in self.children:
            child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self.children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
            child.kill_group()
            if child.pulse_file:
                child.pulse_file.unlink(missing_ok=True)
