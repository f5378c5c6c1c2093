"""One run of wrk, and what it cost the server."""

import json
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass
class Run:
    requests: int
    seconds: float
    errors: int
    p50: float
    p99: float
    games: int
    confirmed: dict[str, int]
    cpu_seconds: float

    @property
    def rate(self):
        return self.requests / self.seconds

    @property
    def cpu_ms(self):
        return 1000 * self.cpu_seconds / self.requests


def run(url, servers, connections, seconds, script="report", arguments=(), headers=()):
    """`servers` are the processes whose CPU time, with their children's, is the cost."""
    threads = 1 if script == "report" else connections
    command = f"wrk -t{threads} -c{connections} -d{seconds}s --timeout 60s -s {script}.lua".split()
    before = cpu_seconds(servers)
    done = subprocess.run(
        [*command, *(f"-H{header}" for header in headers), url, "--", *map(str, arguments)],
        cwd=Path(__file__).parent,
        stdout=subprocess.PIPE,
        check=True,
        timeout=seconds + 60,
    )
    spent = sum(now - before.get(pid, 0) for pid, now in cpu_seconds(servers).items())
    _wait_until_idle(servers)
    return Run(**json.loads(done.stdout.splitlines()[-1]), cpu_seconds=spent)


def _wait_until_idle(servers):
    """For the requests that were in flight when wrk stopped."""
    for _ in range(100):
        before = sum(cpu_seconds(servers).values())
        time.sleep(0.3)
        if sum(cpu_seconds(servers).values()) - before < 0.025:
            return


def _family(servers):
    return [process for root in servers for process in (root, *root.children(recursive=True))]


def cpu_seconds(servers):
    seconds = {}
    for process in _family(servers):
        with suppress(psutil.NoSuchProcess):
            seconds[process.pid] = sum(process.cpu_times()[:2])
    return seconds


def megabytes(*servers):
    """Proportional set size, so that shared pages are counted once."""
    return sum(process.memory_full_info().pss for process in _family(servers)) / 1e6
