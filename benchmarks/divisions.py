"""Divisions with simulated players: are they fair, and do they stay quick on a large site?

    python -m benchmarks.divisions [--only fairness|scale] [--database postgresql] [--players N]

The exit status is 1 if a figure misses its target.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.services.servers import Postgres
from tests.services.site import Site

MOST_MEETING_A_SCRIPT, FROM_WEEK = 0.05, 4
LEAST_IN_A_TOP_THREE = 0.5
MOST_RATIO = 2
LONGEST_TRANSACTION = 1.0


def on_a_new_site(server, call, module="divisions_site", **variables):
    with tempfile.TemporaryDirectory() as folder:
        database = server.new_database() if server else ""
        site = Site(
            Path(folder),
            DATABASE_URL=database,
            TOKENFLIP_RATE_LIMITS="off",
            TOKENFLIP_BACKUP_DIR="off",
            **variables,
        ).prepare()
        code = f"from benchmarks import {module}; {module}.{call}"
        command = [*site.program, "shell", "--verbosity", "0", "--command", code]
        done = subprocess.run(command, env=site.environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def fairness(server):
    weeks = on_a_new_site(server, "fairness()")
    print("Honest players  with a script in their group  in a top three so far")
    for number, (meeting, top_three) in enumerate(weeks, start=1):
        print(f"Week {number}{meeting:>38.1%}{top_three:>23.1%}")
    worst = max(meeting for meeting, _ in weeks[FROM_WEEK - 1 :])
    return worst <= MOST_MEETING_A_SCRIPT and weeks[-1][1] > LEAST_IN_A_TOP_THREE


def scale(server, players):
    small, large = (on_a_new_site(server, f"scale({count})") for count in (players // 10, players))
    met = True
    print(f"\nSeated: {small['seated']:,} and {large['seated']:,}")
    print("CPU ms, and as a multiple of the About page asked for in turn with it")
    for name, (cost, multiple) in large["pages"].items():
        small_cost, small_multiple = small["pages"][name]
        ratio = multiple / small_multiple
        print(
            f"{name:<18}{small_cost:>6.1f} ({small_multiple:.1f}){cost:>8.1f} ({multiple:.1f})"
            f"   ratio {ratio:.2f}"
        )
        met &= ratio <= MOST_RATIO
    for name, figures in large["settling"].items():
        print(
            "{name}: {count} transactions in {total:.1f} s ({total_cpu:.1f} s of CPU). "
            "The longest took {longest:.2f} s, and the most CPU was {longest_cpu:.2f} s.".format(
                name=name, **figures
            )
        )
        met &= figures["longest"] <= LONGEST_TRANSACTION
    print(f"The job with everyone seated: {large['idle']:.2f} s.")
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=["fairness", "scale"], help="default: both")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--players", type=int, default=100_000, help="on the large site")
    options = parser.parse_args()
    if options.players < 1000:
        parser.error("--players must be at least 1000")
    with ExitStack() as stack:
        on_postgres = options.database == "postgresql"
        server = stack.enter_context(Postgres(durable=True)) if on_postgres else None
        met = options.only == "scale" or fairness(server)
        met &= options.only == "fairness" or scale(server, options.players)
    sys.exit(not met)


if __name__ == "__main__":
    main()
