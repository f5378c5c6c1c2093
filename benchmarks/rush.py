"""The bytes that a Rush stores, and what its presses cost beside a practice board's.

From the project's root:

    .venv/bin/python -m benchmarks.rush

Simulated players play on a new SQLite site, through the real rules. Bytes are the growth of the
vacuumed file, indexes included. Times are CPU time.
"""

import os
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import django
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

RUSHES = 60
TIMED = 30


def stored_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Path(connection.settings_dict["NAME"]).stat().st_size


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def measure() -> None:
    from puzzles.models import Attempt  # noqa: PLC0415 - these need Django to be set up
    from puzzles.play import attempts, practice  # noqa: PLC0415
    from puzzles.players.models import Player  # noqa: PLC0415
    from puzzles.runs import pruning  # noqa: PLC0415
    from puzzles.rush import simulated, starting  # noqa: PLC0415

    rng, now = Random(1), timezone.now()
    players = [Player.objects.create_guest() for _ in range(RUSHES)]
    empty = stored_bytes()
    for player in players:
        simulated.play(player, now, rng.random(), rng)
    played = stored_bytes() - empty
    later = now + timedelta(hours=3)
    pruning.prune(later)
    practice.discard_unplayed(later)
    kept, boards = stored_bytes() - empty, Attempt.objects.count()
    print(f"{RUSHES} simulated Rushes, of {boards / RUSHES:.1f} boards on average")
    print(f"Bytes a Rush: {played // RUSHES:,} when it ends, {kept // RUSHES:,} once pruned")
    print(f"Bytes a board, once pruned: {kept // boards:,}")

    timings: dict[str, list[float]] = {}
    for player in players[:TIMED]:
        timings.setdefault("start", []).append(cpu_ms(partial(starting.start, player, later)))
        for _ in range(2):
            skipped = player.attempts.filter(state="playing").order_by("run_board__number")[0]
            attempts.give_up(player, skipped.pk, later)
        in_rush = player.attempts.filter(state="playing").order_by("run_board__number")[0]
        alone = attempts.start(player, in_rush.puzzle, Attempt.Kind.PRACTICE, later)
        for name, attempt in (("Rush", in_rush), ("practice", alone)):
            for offset, cell in enumerate(attempt.puzzle.solution or []):
                press = partial(attempts.add_presses, player, attempt.pk, offset, [cell], later)
                timings.setdefault(f"{name} {offset}", []).append(cpu_ms(press))
    print(f"Starting: {median(timings['start']):.1f} ms")
    for offset, what in enumerate(("A press", "A winning press")):
        rush, baseline = median(timings[f"Rush {offset}"]), median(timings[f"practice {offset}"])
        print(f"{what}: {rush:.2f} ms, {rush / baseline:.1f} times a practice board's")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tokenflip_site.settings",
            DATABASE_URL="",
            TOKENFLIP_DATA_DIR=folder,
        )
        django.setup()
        call_command("migrate", verbosity=0)
        measure()
