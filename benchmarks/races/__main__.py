import argparse
import asyncio
import random
import resource
import sys
import tempfile
import time
from datetime import datetime

import uvloop

from benchmarks.load.wrk import cpu_seconds, megabytes
from benchmarks.races.browser import Browser, in_tens
from benchmarks.races.racer import PRESS_SECONDS, Racer, percentile, update_delays
from tests.services.site import Site, wait_for
from tests.services.visitor import Visitor

RACERS, IDLE_STREAMS, UPDATES, READS = 200, 1000, 10, 50
# The most that one more listener may add to an update, as a share of reading the race for them.
LISTENER_SHARE = 0.05


def spread(seconds):
    p50, p95, worst = (1000 * percentile(seconds, share) for share in (0.5, 0.95, 1))
    return f"p50 {p50:,.0f} ms, p95 {p95:,.0f} ms, worst {worst:,.0f} ms"


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


class Room:
    def __init__(self, site):
        self.site, self.web = site, site.child("granian")
        account = Visitor(site)
        account.sign_up("host")
        self.host = Browser(site.port, account.session.cookies.get_dict())
        self.racers = [Racer(site.port) for _ in range(RACERS)]
        self.missed = []

    def report(self, name, figures, is_met=True):
        print(f"{name:34}{figures}{'' if is_met else '  MISSED'}", flush=True)
        self.missed += [] if is_met else [name]

    def cpu(self):
        return sum(cpu_seconds([self.web]).values())

    async def fill(self, difficulty):
        order = {"count": 20, "difficulty": difficulty, "seconds": 600}
        self.code = (await self.host.ask("races/", order))["code"]
        await self.host.listen(self.code)
        began = time.monotonic()
        await in_tens(one.join(self.code, f"Racer {n}") for n, one in enumerate(self.racers))
        self.report(f"{RACERS} join from one address", f"{time.monotonic() - began:.1f} s")

    async def cpu_of_an_update(self, listeners):
        """The host locks or unlocks the lobby, and every listener hears of it."""
        before = self.cpu()
        for turn in range(UPDATES):
            race = await self.host.ask(f"races/{self.code}/lock/", {"locked": turn % 2 == 0})
            await until(
                lambda v=race["version"]: all(o.heard[-1][1]["version"] >= v for o in listeners)
            )
        seconds = (self.cpu() - before) / UPDATES
        self.report(f"CPU an update, {len(listeners):,} listening", f"{1000 * seconds:.1f} ms")
        return seconds

    async def measure_listeners(self):
        before = self.cpu()
        await in_tens(one.ask(f"races/{self.code}/") for one in self.racers[:READS])
        read = (self.cpu() - before) / READS
        alone = await self.cpu_of_an_update([self.host])

        memory = megabytes(self.web)
        # From four more addresses, since one may hold only its share of the streams.
        addresses = (f"127.0.0.{2 + number % 4}" for number in range(IDLE_STREAMS - RACERS))
        onlookers = [Browser(self.site.port, address=address) for address in addresses]
        await in_tens(one.listen(self.code) for one in self.racers)
        await self.cpu_of_an_update(self.racers)
        await in_tens(one.listen(self.code) for one in onlookers)
        grown = megabytes(self.web) - memory
        crowded = await self.cpu_of_an_update(self.racers + onlookers)
        each = (crowded - alone) / IDLE_STREAMS
        self.report(
            "CPU for each listener more",
            f"{1e6 * each:.0f} µs, {each / read:.1%} of the {1000 * read:.1f} ms of a poll",
            each / read <= LISTENER_SHARE,
        )
        self.report(f"Memory, {IDLE_STREAMS:,} idle streams", f"{grown:.0f} MB on {memory:.0f} MB")
        for one in onlookers:
            one.hang_up()

    async def race(self, seconds):
        race = await self.host.ask(f"races/{self.code}/start/", {})
        wait = datetime.fromisoformat(race["starts_at"]).timestamp() - time.time()
        starts_at, chance = time.monotonic() + wait, random.Random(0)
        before, streamed = self.cpu(), self.host.streamed_bytes
        results = await asyncio.gather(
            *(
                one.race(starts_at, seconds, chance.uniform(0, PRESS_SECONDS))
                for one in self.racers
            ),
            return_exceptions=True,
        )
        lasted = time.monotonic() - starts_at
        self.report("Web server during the race", f"{(self.cpu() - before) / lasted:.0%} of a core")
        self.report(
            "Each stream", f"{(self.host.streamed_bytes - streamed) / lasted / 1e3:.1f} kB/s"
        )
        await asyncio.sleep(2)
        errors = [repr(error) for error in results if error]
        errors += ["A stream ended." for one in self.racers if not one.is_listening]
        errors += [line for line in self.site.output.splitlines() if "ERROR" in line]
        self.report("Errors", " ".join([str(len(errors)), *errors[:1]]), not errors)

    async def check_play(self):
        self.report("First board", spread([one.first_board_seconds for one in self.racers]))
        presses = [seconds for one in self.racers for seconds in one.press_seconds]
        self.report(f"{len(presses):,} presses", spread(presses))
        lost = sum(await in_tens(one.lost_presses() for one in self.racers))
        self.report("Lost presses", lost, not lost)
        delays = list(update_delays(self.racers))
        solves = sum(len(one.solved_at) for one in self.racers)
        self.report(
            f"{solves:,} solves to {RACERS} streams", spread(delays), percentile(delays, 0.95) <= 1
        )


async def run(room, options):
    try:
        await room.fill(options.difficulty)
        await room.measure_listeners()
        await room.race(options.seconds)
        await room.check_play()
    finally:
        for one in [room.host, *room.racers]:
            one.hang_up()


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.races")
    parser.add_argument("--seconds", type=int, default=30, choices=range(20, 101), metavar="20-100")
    parser.add_argument("--difficulty", default="medium", help="Easier boards end more often.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        # Only now, so that the site starts with the shell's own limit.
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most_files), most_files))
        wait_for(lambda: site.health()["days_scheduled"] == 14, "the schedule")
        # The first jobs would compete for the cores.
        worker = site.child("worker")
        wait_for(lambda: worker.cpu_percent(1) < 5, "the worker's first jobs to end", 300)
        room = Room(site)
        uvloop.run(run(room, options))
    sys.exit(f"Missed: {'; '.join(room.missed)}" if room.missed else None)


if __name__ == "__main__":
    main()
