"""How many racers does one web process hold, in rooms of 50?

    python -m benchmarks.races.rooms [--start N] [--seconds N]

It adds a room at a time until over 5% of updates take more than a second. The exit status is 1 if
the figure misses its target.
"""

import argparse
import asyncio
import random
import resource
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count

import psutil
import uvloop

from benchmarks.load.wrk import cpu_seconds
from benchmarks.races.browser import Browser, in_tens
from benchmarks.races.racer import PRESS_SECONDS, Racer, percentile, update_delays
from solver import Board, Geometry, solve
from tests.services.site import Site
from tests.services.visitor import Visitor

ROOM, BOARDS, BASELINE_REQUESTS = 50, 8, 1000
# Racers held, for each request a second that the process answers of a plain view.
LEAST_RATIO = 1.5


@dataclass
class Trial:
    racers: int
    # From a winning press being due to the event that shows it: the 95th percentile.
    delay: float
    # The web process's CPU time for each press, with the streams' share.
    cpu_a_press: float
    lost_presses: int

    @property
    def holds(self):
        return self.delay <= 1 and not self.lost_presses

    def __str__(self):
        return (
            f"{self.racers:,} racers: 95% of updates within {self.delay:.2f} s, "
            f"{1000 * self.cpu_a_press:.2f} ms of CPU a press, {self.lost_presses} lost"
        )


def medium_boards(seed):
    rng, boards = random.Random(seed), []
    while len(boards) < BOARDS:
        board = Board(Geometry(5, 5)).press(*rng.sample(range(25), rng.randint(5, 7)))
        if solve(board).length >= 5:
            boards.append(str(board))
    return boards


class Rooms:
    def __init__(self, site):
        self.site = site
        account = Visitor(site)
        account.sign_up("host")
        self.host = Browser(site.port, account.session.cookies.get_dict())

    def cpu(self):
        return sum(cpu_seconds([psutil.Process(self.site.process.pid)]).values())

    async def baseline(self):
        """Requests a second to a DRF view that reads and writes one row."""
        began = time.monotonic()
        await in_tens(self.host.ask("/baseline/", {"offset": 0}) for _ in range(BASELINE_REQUESTS))
        self.host.hang_up()
        return BASELINE_REQUESTS / (time.monotonic() - began)

    async def trial(self, racer_count, seconds):
        rooms = [[Racer(self.site.port) for _ in range(ROOM)] for _ in range(racer_count // ROOM)]
        racers = [racer for room in rooms for racer in room]
        try:
            codes = [await self._fill(room, seed) for seed, room in enumerate(rooms)]
            starts = [await self._start(code) for code in codes]
            before, chance = self.cpu(), random.Random(0)
            await asyncio.gather(
                *(
                    racer.race(starts_at, seconds, chance.uniform(0, PRESS_SECONDS))
                    for room, starts_at in zip(rooms, starts, strict=True)
                    for racer in room
                )
            )
            await asyncio.sleep(2)
            cpu = self.cpu() - before
            lost = sum(await in_tens(racer.lost_presses() for racer in racers))
        finally:
            for browser in [self.host, *racers]:
                browser.hang_up()
        delays = [delay for room in rooms for delay in update_delays(room)]
        presses = sum(len(racer.press_seconds) for racer in racers)
        return Trial(len(racers), percentile(delays, 0.95), cpu / presses, lost)

    async def _fill(self, room, seed):
        race = await self.host.ask("races/", {"boards": medium_boards(seed), "seconds": 600})
        await in_tens(racer.join(race["code"], f"Racer {n}") for n, racer in enumerate(room))
        await in_tens(racer.listen(race["code"]) for racer in room)
        return race["code"]

    async def _start(self, code):
        race = await self.host.ask(f"races/{code}/start/", {})
        wait = datetime.fromisoformat(race["starts_at"]).timestamp() - time.time()
        return time.monotonic() + wait


@contextmanager
def rooms_on(site):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    # Every racer comes from one address, which may hold only 500 streams with the limits on.
    site.environment |= {
        "TOKENFLIP_RATE_LIMITS": "off",
        "DJANGO_SETTINGS_MODULE": "benchmarks.load.settings",
    }
    with site.web_alone():
        yield Rooms(site)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--start", type=int, default=300, help="racers in the first trial")
    parser.add_argument("--seconds", type=int, default=30, choices=range(20, 61), metavar="20-60")
    options = parser.parse_args()
    if options.start < ROOM:
        parser.error(f"--start must be at least {ROOM}")
    held = 0
    with tempfile.TemporaryDirectory() as folder, rooms_on(Site(folder)) as rooms:
        baseline = uvloop.run(rooms.baseline())
        for racers in count(options.start, ROOM):
            print(trial := uvloop.run(rooms.trial(racers, options.seconds)), flush=True)
            if not trial.holds:
                break
            held = trial.racers
    print(f"Held: {held:,}, or {held / baseline:.2f} times the baseline's {baseline:.0f} a second")
    sys.exit(bool(trial.lost_presses) or held / baseline < LEAST_RATIO)


if __name__ == "__main__":
    main()
