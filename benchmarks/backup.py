"""backup and restore beside Django's dumpdata and loaddata, on a simulated SQLite site.

python -m benchmarks.backup [--players 1000] [--days 30] [--no-baseline]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.services.site import Site

# loaddata cannot replace the rows that migrating seeds.
SEEDED = ["contenttypes", "auth", "puzzles.recipe"]


def measure(site, *arguments):
    """Seconds of CPU, and peak megabytes."""
    process = subprocess.Popen(
        [*site.program, *arguments], env=site.environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", default="1000")
    parser.add_argument("--days", default="30")
    parser.add_argument("--no-baseline", action="store_true", help="loaddata is slow on many rows")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, restored, loaded = (Site(folder / one) for one in ("a", "b", "c"))
        measure(source, "simulate", "--players", options.players, "--days", options.days)
        for site in (restored, loaded):
            measure(site, "migrate")
        backup, dump = folder / "site.backup", folder / "site.jsonl.gz"
        results = {
            "backup": measure(source, "backup", backup),
            "restore": measure(restored, "restore", backup),
        }
        if not options.no_baseline:
            left_out = [f"--exclude={label}" for label in SEEDED]
            results["dumpdata"] = measure(
                source, "dumpdata", "--format=jsonl", "-o", dump, *left_out
            )
            results["loaddata"] = measure(loaded, "loaddata", dump)
        attempts = int(restored.python("print(Attempt.objects.count())"))
        print(f"{attempts:,} attempts in {backup.stat().st_size / 2**20:.1f} MB")
    for command, (seconds, megabytes) in results.items():
        print(f"{command:<9} {seconds:7.1f} s of CPU {megabytes:6.0f} MB at most")
    if not options.no_baseline:
        for ours, theirs in (("backup", "dumpdata"), ("restore", "loaddata")):
            print(f"{ours} takes {results[ours][0] / results[theirs][0]:.2f} of {theirs}'s time")


if __name__ == "__main__":
    main()
