"""Times each leaderboard's first page on a large site, beside a site a tenth its size.

    python -m benchmarks.standings [--database sqlite|postgresql] [--results 100000]

Both are real web servers on loopback, asked in turn, so that noise falls on each alike.
The exit status is 1 if a page misses a target.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

from tests.services.servers import Postgres
from tests.services.site import Site

MOST_MS = 30
MOST_RATIO = 2
WARM_UP, ROUNDS = 10, 60
# Some simulated players give up or take a hint, and have no result.
PLAYERS_PER_RESULT = 1.06
TABLES = {
    "day": ("/api/v1/daily/{date}/leaderboard/", "/leaderboards/"),
    "week": ("/api/v1/standings/week/", "/leaderboards/week/"),
    "month": ("/api/v1/standings/month/", "/leaderboards/month/"),
    "all time": ("/api/v1/standings/all/", "/leaderboards/all/"),
    "streaks": ("/api/v1/standings/streaks/", "/leaderboards/streaks/"),
}


def inside(site, call):
    code = f"from benchmarks import standings_site; standings_site.{call}"
    command = [*site.program, "shell", "--verbosity", "0", "--command", code]
    done = subprocess.run(command, env=site.environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def new_site(folder, server, results):
    site = Site(
        folder,
        DATABASE_URL=server.new_database() if server else "",
        TOKENFLIP_RATE_LIMITS="off",
        TOKENFLIP_BACKUP_DIR="off",
    ).prepare()
    return site, inside(site, f"fill({round(results * PLAYERS_PER_RESULT)})")


def milliseconds_for(connection, path, facts):
    began = time.perf_counter()
    connection.request("GET", path.format(**facts), headers={"Cookie": facts["cookie"]})
    response = connection.getresponse()
    body = response.read()
    took = 1000 * (time.perf_counter() - began)
    assert response.status == 200, (path, response.status)
    shows_viewer = json.loads(body)["me"] if path.startswith("/api/") else b"(you)" in body
    assert shows_viewer, f"{path} does not show the viewer's own rank"
    return took


def medians(sites, path):
    with ExitStack() as stack:
        askers = [
            (stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port))), facts)
            for site, facts in sites
        ]
        rounds = [
            [milliseconds_for(connection, path, facts) for connection, facts in askers]
            for _ in range(WARM_UP + ROUNDS)
        ]
    return [statistics.median(times) for times in zip(*rounds[WARM_UP:], strict=True)]


def measure(database, results):
    """Prints a report, and returns whether every page met both targets."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Postgres(durable=True)) if database == "postgresql" else None
        sites = [new_site(folder / str(size), server, size) for size in (results // 10, results)]
        print(f"\n{database}")
        for site, facts in sites:
            print(f"{facts['today']:,} results today and {facts['all']:,} in all")
            stack.callback(site.stop)
            site.start(role="web")
        print(f"{'median, ms':<16}{'tenth':>10}{'full':>10}{'ratio':>8}")
        met = True
        for name, paths in TABLES.items():
            for form, path in zip(("API", "page"), paths, strict=True):
                small, large = medians(sites, path)
                in_time = large < MOST_MS and large <= MOST_RATIO * small
                report(f"{name} {form}", small, large, "" if in_time else "  misses the target")
                met &= in_time
        changes = [
            inside(site, "change()") | {"simulate": made["simulate"]} for site, made in sites
        ]
        for name in changes[0]:
            report(name, *(1000 * timings[name] for timings in changes))
    return met


def report(name, small, large, note=""):
    print(f"{name:<16}{small:>10,.1f}{large:>10,.1f}{large / small:>8.2f}{note}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="default: both")
    parser.add_argument("--results", type=int, default=100_000, help="on the busiest day")
    options = parser.parse_args()
    if options.results < 100:
        parser.error("--results must be at least 100")
    databases = [options.database] if options.database else ["sqlite", "postgresql"]
    met = [measure(database, options.results) for database in databases]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
