import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from uuid import UUID

import psutil

from benchmarks.load import wrk
from tests.services.servers import Postgres, Redis
from tests.services.site import Site, free_port, wait_for
from tokenflip_site.serving import network

ACCOUNTS_EACH = 5
TARGETS = [("press", "minimal DRF view", 0.70), ("front page", "bare Django view", 0.25)]


class Bench:
    def __init__(self, stack, database, options):
        self.options = options
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.services, urls = {}, {}
        workers = "1"
        if database == "postgresql":
            postgres, redis = map(stack.enter_context, (Postgres(durable=True), Redis()))
            urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            self.services = {
                type(server).__name__: psutil.Process(server.process.pid)
                for server in (postgres, redis)
            }
            workers = "2"
        self.site = Site(
            self.folder,
            DJANGO_SETTINGS_MODULE="benchmarks.load.settings",
            TOKENFLIP_RATE_LIMITS="off",
            TOKENFLIP_BACKUP_DIR="off",
            **urls,
        )
        stack.callback(self.site.start("--workers", workers).stop)
        web = self.site.child("granian")
        self.servers = [web, *self.services.values()]
        self._start_bare_django(stack, workers)
        seed = f"main({options.players}, {options.players * ACCOUNTS_EACH})"
        self.seeded = json.loads(self.site.python(f"from benchmarks.load.seed import main; {seed}"))
        worker = self.site.child("worker")
        wait_for(lambda: self.site.health()["status"] == "ok", "the worker")
        wait_for(lambda: worker.cpu_percent(2) < 3, "the worker's first jobs to end", 600)

    def _start_bare_django(self, stack, workers):
        port = free_port()
        # Under granian's own WSGI, the quickest way to serve it.
        server = (
            "granian --interface wsgi --http 1 --no-ws --log-level error --backpressure 4096"
            f" --blocking-threads 2 --workers {workers} --port {port}"
        )
        bare = subprocess.Popen(
            [sys.executable, "-m", *server.split(), "benchmarks.load.bare:application"],
            env=self.site.environment,
            stderr=subprocess.DEVNULL,
        )
        stack.enter_context(bare)
        stack.callback(bare.terminate)
        wait_for(lambda: network.answers("127.0.0.1", port), "bare Django")
        self.bare = f"http://127.0.0.1:{port}", [psutil.Process(bare.pid)]

    def saved_presses(self):
        rows = self.site.query("SELECT id, CAST(presses AS text) FROM puzzles_attempt")
        return {str(UUID(str(key))): json.loads(presses) for key, presses in rows}

    def _run(self, target=None, seconds=None, **script):
        target = target or (self.site.url, self.servers)
        return wrk.run(*target, self.options.players, seconds or self.options.seconds, **script)

    def _file(self, lines):
        path = self.folder / "players.txt"
        path.write_text("".join(" ".join(map(str, words)) + "\n" for words in lines))
        return path

    def games(self):
        players, solution = self.options.players, self.seeded["solution"]
        spare = self._file(self.seeded["sessions"][number::players] for number in range(players))
        # One wrong press and its undo, then the solution.
        cells = [min(set(range(16)) - set(solution))] * 2 + solution
        arguments = [spare, self.seeded["date"], *cells]
        return self._run(seconds=self.options.game_seconds, script="game", arguments=arguments)

    def presses(self, *other_path):
        saved = self.saved_presses()
        players = self._file(
            (key, id_, len(saved[id_])) for key, id_ in self.seeded["attempts"].items()
        )
        return self._run(script="press", arguments=[players, *other_path])

    def page(self, *headers, target=None):
        return self._run(target, headers=["Accept-Encoding: gzip", *headers])


def measure(bench):
    """Print one database's figures, and return the targets that it missed."""
    session = next(iter(bench.seeded["attempts"]))
    contests = {
        "minimal DRF view": lambda: bench.presses("/baseline/"),
        "press": bench.presses,
        "bare Django view": lambda: bench.page(target=bench.bare),
        "front page": bench.page,
        "front page, signed in": lambda: bench.page(f"Cookie: sessionid={session}"),
    }
    runs = {"whole games": [bench.games()], **{name: [] for name in contests}}
    # Interleaved, so that a change in the machine's load falls on both sides of a ratio.
    for _ in range(bench.options.rounds):
        for name, contest in contests.items():
            runs[name].append(contest())

    print(f"{'':24}{'req/s':>8}{'p50 ms':>9}{'p99 ms':>9}{'CPU ms':>9}{'errors':>8}")
    for name, each in runs.items():
        rate, p50, p99, cpu = (
            median(getattr(run, figure) for run in each)
            for figure in ("rate", "p50", "p99", "cpu_ms")
        )
        errors = sum(run.errors for run in each)
        print(f"{name:24}{rate:8.0f}{p50:9.0f}{p99:9.0f}{cpu:9.2f}{errors:8}")
    return _check_results(bench, runs) + _check_ratios(runs)


def _check_results(bench, runs):
    every_run = [run for each in runs.values() for run in each]
    confirmed = {key: count for run in every_run for key, count in run.confirmed.items()}
    saved = bench.saved_presses()
    lost = sum(max(0, count - len(saved.get(key, ()))) for key, count in confirmed.items())
    games = runs["whole games"][0].games
    print(f"{games} games finished. {sum(confirmed.values())} presses confirmed, {lost} lost.")
    processes = {word: bench.site.child(word) for word in ("granian", "worker", "outside", "beat")}
    memory = {name: wrk.megabytes(each) for name, each in (processes | bench.services).items()}
    memory["supervisor"] = psutil.Process(bench.site.process.pid).memory_full_info().pss / 1e6
    print("Memory in MB:", ", ".join(f"{name} {size:.0f}" for name, size in memory.items()))
    faults = {
        "errors": any(run.errors for run in every_run),
        "lost presses": lost,
        "no game finished": not games,
        "a process died": "Restarting" in bench.site.output,
    }
    if faults["errors"]:
        print(bench.site.output[-3000:])
    return [fault for fault, happened in faults.items() if happened]


def _check_ratios(runs):
    missed = []
    for name, baseline, target in TARGETS:
        pairs = list(zip(runs[name], runs[baseline], strict=True))
        by_rate = median(ours.rate / theirs.rate for ours, theirs in pairs)
        by_cpu = median(theirs.cpu_ms / ours.cpu_ms for ours, theirs in pairs)
        print(
            f"{name} / {baseline}: {by_rate:.0%} by rate, {by_cpu:.0%} by CPU (target {target:.0%})"
        )
        if by_rate < target:
            missed.append(f"{name} is too slow")
    return missed


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="Default: both.")
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--game-seconds", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=5, help="The length of each comparison.")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("wrk is missing: install the wrk package.")
    missed = []
    for database in [options.database] if options.database else ["sqlite", "postgresql"]:
        print(f"\n{database}, {options.players} players", flush=True)
        with ExitStack() as stack:
            faults = measure(Bench(stack, database, options))
        missed += [f"{database}: {fault}" for fault in faults]
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
