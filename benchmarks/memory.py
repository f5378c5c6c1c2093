"""Idle `serve` after some play, beside one process that has only loaded the site."""

import argparse
import subprocess
import sys
import tempfile
import time

import psutil

from tests.services.site import Site, wait_for
from tests.services.visitor import Visitor, solution_of

PAGES = ["/", "/leaderboards/", "/archive/", "/learn/", "/lab/", "/packs/", "/train/", "/admin/"]
LOAD_THE_SITE = "import tokenflip_site.wsgi; print(flush=True); input()"
# Five processes that shared nothing would come to about 5, and the aim is 55% of that.
TARGET = 2.75


def megabytes(process):
    """Proportional set size, so that shared pages are counted once."""
    return process.memory_full_info().pss / 1e6


def one_copy(site):
    """Resident size, which no other program on the computer can lower by sharing a library."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", LOAD_THE_SITE], env=site.environment, **pipes
    ) as copy:
        copy.stdout.readline()
        size = psutil.Process(copy.pid).memory_info().rss / 1e6
        copy.communicate(b"\n")
    return size


def play(site, players):
    for number in range(players):
        player = Visitor(site)
        assert player.sign_up(f"player{number}").status_code == 302
        attempt = player.start()
        for offset, cell in enumerate(solution_of(attempt)):
            player.press(attempt, [cell], offset).raise_for_status()
        for page in [*PAGES, f"/attempts/{attempt['id']}/"]:
            player.get(page).raise_for_status()


def wait_until_idle(site):
    def cpu_seconds():
        return sum(sum(process.cpu_times()[:2]) for process in site.descendants())

    def is_idle():
        before = cpu_seconds()
        time.sleep(3)
        return cpu_seconds() - before < 0.15

    wait_for(lambda: site.health()["status"] == "ok", "the worker")
    wait_for(is_idle, "the jobs to end", 600)


def report(site):
    total = 0
    for process in [psutil.Process(site.process.pid), *site.descendants()]:
        total += (size := megabytes(process))
        print(f"{size:6.1f} MB  {' '.join(' '.join(process.cmdline()).split())[-60:]}")
    print(f"{total:6.1f} MB  in all")
    return total


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory")
    parser.add_argument("--players", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with Site(folder, from_nothing=True) as site:
            play(site, options.players)
            wait_until_idle(site)
            total = report(site)
        baseline = one_copy(site)
    print(f"That is {total / baseline:.2f} times one copy of {baseline:.0f} MB (target {TARGET}).")
    sys.exit("Missed: memory" if total > TARGET * baseline else None)


if __name__ == "__main__":
    main()
