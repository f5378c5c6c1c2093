"""Times the moderators' lists at 260,000 attempts, beside their time at 26,000, on SQLite.

    python -m benchmarks.moderation [--grow days|players] [--analyze]

Whole requests go through Django in this process, to the two databases in turn, so that noise
falls on each alike. The exit status is 1 if a list takes more than twice as long.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import django
from django.db import connection

MOST_RATIO = 2
ROUNDS, REQUESTS = 5, 3
# Players and days. Everybody plays every day.
SMALL = (1000, 26)
LARGE = {"days": (1000, 260), "players": (10_000, 26)}
ADMIN, API = "/admin/puzzles/attempt/", "/api/v1/moderation/"
# The run stops if a list is empty and its name does not say so, or the other way round.
LISTS = {
    "admin: results": ADMIN,
    "admin: ranked": f"{ADMIN}?review=ranked",
    "admin: fast": f"{ADMIN}?review=fast",
    "admin: approved, empty": f"{ADMIN}?review=approved",
    "admin: struck, empty": f"{ADMIN}?review=struck",
    "admin: today": ADMIN + "?daily__date__gte={today}&daily__date__lt={tomorrow}",
    "admin: every day": ADMIN + "?daily__date__gte=2000-01-01&daily__date__lt={tomorrow}",
    "admin: fast today, empty": ADMIN + "?review=fast&daily__date__gte={today}",
    "admin: one player": ADMIN + "?player={player}",
    "admin: one name": f"{ADMIN}?q=player+00007",
    "admin: a part of every name": f"{ADMIN}?q=player",
    "admin: no such name, empty": f"{ADMIN}?q=nobody",
    "admin: players": "/admin/players/player/",
    "admin: hidden players, empty": "/admin/players/player/?is_hidden__exact=1",
    "API: results": f"{API}results/",
    "API: one day": API + "results/?date={today}",
    "API: one player": API + "results/?player={player}",
    "API: not struck": f"{API}results/?struck=false",
    "API: struck, empty": f"{API}results/?struck=true",
    "API: fast": f"{API}fast-solves/",
    "API: fast today, empty": API + "fast-solves/?date={today}",
    "API: players": f"{API}players/",
}


def use(database: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def measure(folder: Path, grow: str, analyze: bool) -> dict[str, list[float]]:
    """The median milliseconds of each list, on the small site and on the large one."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE="tokenflip_site.settings",
        DATABASE_URL="",
        TOKENFLIP_DATA_DIR=str(folder),
    )
    django.setup()
    from benchmarks import moderation_site  # noqa: PLC0415 - it needs Django to be set up

    empty = moderation_site.migrate()
    sites = []
    for name, size in (("small", SMALL), ("large", LARGE[grow])):
        use(database := Path(shutil.copy(empty, folder / name)))
        sites.append((database, *moderation_site.fill(*size, analyze=analyze)))
    timings: dict[str, list[list[float]]] = {name: [[], []] for name in LISTS}
    for _ in range(ROUNDS):
        for side, (database, client, facts) in enumerate(sites):
            use(database)
            for name, address in LISTS.items():
                for _ in range(REQUESTS):
                    began = time.process_time()
                    response = client.get(address.format(**facts))
                    timings[name][side].append(1000 * (time.process_time() - began))
                if moderation_site.is_empty(response) != name.endswith("empty"):
                    sys.exit(f"{name}: not the rows that were expected")
    return {name: [statistics.median(side) for side in sides] for name, sides in timings.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--grow", choices=LARGE, default="days", help="what grows tenfold")
    parser.add_argument("--analyze", action="store_true", help="give SQLite statistics first")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        medians = measure(Path(folder), options.grow, options.analyze)
    print(f"{'CPU, ms':32}{'26,000':>9}{'260,000':>9}{'ratio':>7}")
    for name, (small, large) in medians.items():
        print(f"{name:32}{small:9.1f}{large:9.1f}{large / small:7.2f}")
    return int(any(large > MOST_RATIO * small for small, large in medians.values()))


if __name__ == "__main__":
    sys.exit(main())
