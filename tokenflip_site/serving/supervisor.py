"""Keeps a set of child processes running, and leaves none behind.

Each child is a fork, so all of them share the memory of whatever the supervisor has loaded.
A fork cannot inherit threads or connections safely, so the supervisor must have neither.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from django.core.management import CommandError
from django.db import OperationalError
from setproctitle import setproctitle

from tokenflip_site import error_reports

logger = logging.getLogger(__name__)

SHORTEST_DELAY = 1.0
LONGEST_DELAY = 30.0
GRACE_SECONDS = 5.0
SILENCE_SECONDS = 60.0

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_forking = multiprocessing.get_context("fork")


@cache
def _tether() -> tuple[Connection, Connection]:
    """A pipe that closes when the supervisor ends, even by SIGKILL."""
    return _forking.Pipe(duplex=False)


def _fork(title: str, work: Callable[[], None]) -> BaseProcess:
    reading, writing = _tether()

    def begin() -> None:
        setproctitle(f"tokenflip {title}")
        # A group of its own, because granian's workers outlive their master.
        os.setsid()
        writing.close()
        # Kills the group when the pipe closes. A thread could not, if its process were frozen.
        os.posix_spawn(
            "/bin/sh",
            ["sh", "-c", "read -r _; kill -s KILL 0"],
            {},
            file_actions=[(os.POSIX_SPAWN_DUP2, reading.fileno(), 0)],
        )
        for signal_number in _STOP_SIGNALS:
            signal.signal(signal_number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        try:
            work()
        finally:
            error_reports.flush()

    # Otherwise a child's garbage collector would write to every shared object, and so copy it.
    gc.freeze()
    process = _forking.Process(target=begin, name=title)
    # Held back until the child has dropped the supervisor's handlers.
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    return process


def _kill_group(process: BaseProcess) -> None:
    # The process first, in case it is too young to have a group.
    process.kill()
    if process.pid:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.join()


def _stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        # Not join(), which would also wait for a grandchild that holds the child's pipe.
        while process.is_alive() and time.monotonic() < deadline:
            time.sleep(0.01)
        _kill_group(process)


def run_apart(*steps: Callable[[], None]) -> None:
    """Run start-up steps in a child, which takes their connections and memory with it."""
    refusals, to_parent = _forking.Pipe(duplex=False)

    def work() -> None:
        # So that a step can tidy up, as a backup removes its draft.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
        try:
            for step in steps:
                step()
        # The command line explains these two in one line.
        except (CommandError, OperationalError) as refusal:
            to_parent.send(refusal)

    with refusals, to_parent:
        process = _fork("start-up", work)
        try:
            process.join()
        finally:
            _stop([process])
        if refusals.poll():
            raise refusals.recv()
    if process.exitcode:
        raise CommandError(f"Start-up failed with status {process.exitcode}.")


@dataclass
class Child:
    name: str
    # What `ps` shows after "tokenflip".
    title: str
    work: Callable[[], None]
    process: BaseProcess = field(init=False)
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
        self.process = _fork(self.title, self._run)
        self.started_at = self._heard_at = time.monotonic()

    def _run(self) -> None:
        # Standard error joins the log.
        os.dup2(1, 2)
        try:
            self.work()
        except Exception:
            logger.exception("The %s crashed.", self.name)
            raise SystemExit(1) from None

    def kill_if_silent(self) -> None:
        if self.pulse_file is None or not self.process.is_alive():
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
        status = self.process.exitcode
        age = time.monotonic() - self.started_at
        if status is not None and age > self.delay:
            logger.warning("The %s stopped with status %s. Restarting it.", self.name, status)
            # A signal came from outside, and says nothing of whether the child can run.
            is_failing = status >= 0 and age < 2 * LONGEST_DELAY
            self.delay = min(2 * self.delay, LONGEST_DELAY) if is_failing else SHORTEST_DELAY
            _kill_group(self.process)
            self.process.close()
            self.start()


class Supervisor:
    """Starts the children on entry and stops them on exit."""

    def __init__(self, children: list[Child]) -> None:
        self.children = children
        self.is_stopping = False

    def __enter__(self) -> "Supervisor":
        for signal_number in _STOP_SIGNALS:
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
        _stop([child.process for child in self.children])
        for child in self.children:
            if child.pulse_file:
                child.pulse_file.unlink(missing_ok=True)
