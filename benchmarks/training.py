"""Shows that training works, with simulated players of known skill, on SQLite.

    python -m benchmarks.training

The players go through the real rules, from an empty pool. How they do on a board is a model
(puzzles/demo/simulated_training.py), so this tests the ratings and says nothing about people.
The exit status is 1 if a target is missed.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from shutil import copy

import django
from django.core.management import call_command
from django.db import connection

LEAST_SPEARMAN, MOST_RATIO = 0.9, 2
PAR_SHARE = (0.5, 0.62)
ROUNDS = 5


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    """For values without ties."""
    ranks = ([sorted(values).index(value) for value in values] for values in (first, second))
    return statistics.correlation(*ranks)


def use(database: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def measure(folder: Path) -> bool:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="tokenflip_site.settings",
        DATABASE_URL="",
        TOKENFLIP_DATA_DIR=str(folder),
    )
    django.setup()
    from benchmarks import training_site  # noqa: PLC0415 - it needs Django to be set up

    call_command("migrate", verbosity=0)
    connection.close()
    empty = connection.settings_dict["NAME"]

    use(Path(copy(empty, folder / "played")))
    played = training_site.play()
    correlation = spearman(played.skills, played.ratings)
    print(f"{len(played.skills)} simulated players, {training_site.BOARDS_EACH} boards each")
    print(f"  Spearman correlation of rating with skill: {correlation:.3f}")
    print(f"  Solved at par, after their first ten boards: {played.par_share:.0%}")
    before, after = (statistics.mean(errors) for errors in zip(*played.errors, strict=True))
    nearer = sum(now < start for start, now in played.errors)
    print(f"{len(played.errors)} boards that started wrong, and were played five times or more")
    print(f"  Mean error: {before:.0f} at first, {after:.0f} after. Nearer the truth: {nearer}")

    sites = {size: folder / str(size) for size in (100_000, 1_000_000)}
    for size, database in sites.items():
        use(Path(copy(empty, database)))
        training_site.seed(size)
    timings: dict[int, list[float]] = {size: [] for size in sites}
    for _ in range(ROUNDS):
        for size, database in sites.items():
            use(database)
            timings[size] += training_site.time_choices()
    small, large = (statistics.median(timings[size]) for size in sites)
    print("Choosing the next board, median CPU")
    print(f"  {small:.2f} ms with 100,000 rated attempts, {large:.2f} ms with 1,000,000")
    print(f"  Ratio: {large / small:.2f}")
    return (
        correlation >= LEAST_SPEARMAN
        and PAR_SHARE[0] < played.par_share < PAR_SHARE[1]
        and after < before
        and large <= MOST_RATIO * small
    )


def main() -> int:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        has_passed = measure(Path(folder))
    print(
        f"{'Every target is met' if has_passed else 'MISSED'}, in {time.monotonic() - began:.0f} s"
    )
    return int(not has_passed)


if __name__ == "__main__":
    sys.exit(main())
