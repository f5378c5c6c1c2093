"""The slowest request that each of the lab's routes can be made to serve.

    python benchmarks/lab_requests.py

Sends awkward boards and texts through the whole Django stack, on a throwaway site, and prints
each route's worst processor time beside that of the built-in example. Exits with 1 past a second.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from random import Random
from typing import Any

import django
from django.core.management import call_command
from django.test import Client

from solver import Board, Geometry
from solver.generator import with_holes
from solver.geometry import cells_of, mask_of

LIMIT_MS = 1000
METHODS = ("gf2", "bfs", "combinations")
ROUTES = [
    ("lab/read/", {}),
    ("lab/analyse/", {}),
    ("lab/fit/", {"difficulty": "expert", "shift": True, "pad": True, "invert": True}),
    ("lab/fill/", {"difficulty": "expert"}),
    ("solve/", {"explain": True}),
    *(
        ("solve/", {"method": each, "goal": goal})
        for each in METHODS
        for goal in ("white", "either")
    ),
]


def geometries(rng: Random) -> Iterator[tuple[str, Geometry]]:
    for side in (5, 7, 10, 16, 19, 30, 32):
        plain = Geometry(side, side)
        yield f"{plain}", plain
        yield f"wrapped {plain}", Geometry(side, side, wrap=True)
        yield f"{plain} with holes", with_holes(plain, plain.size // 8, rng)
        for reach in (1, 3, 20):
            shapes = tuple(mask_of(rng.sample(range(plain.size), reach)) for _ in range(plain.size))
            yield f"{plain} with shapes of {reach}", Geometry(side, side, shapes=shapes)


def bodies() -> Iterator[tuple[str, dict[str, Any]]]:
    rng = Random(0)
    for name, geometry in geometries(rng):
        noise = rng.getrandbits(geometry.size) & geometry.tokens
        boards = {
            "random": Board(geometry, noise),
            "solvable": Board(geometry).press(*cells_of(noise)),
        }
        for kind, board in boards.items():
            yield f"{kind} {name}", board.as_json() | {"board": str(board)}
    for piece in ("01\n10\n\n", "0 1 ", "[", "[[0,1],[1,0]]\n", '{"board":"bw/wb"}\n', "a title\n"):
        for length in (20_000, 180_000):
            yield f"{piece!r} to {length:,} characters", {"board": piece * (length // len(piece))}


def main() -> int:
    django.setup()
    call_command("migrate", verbosity=0)
    client = Client(headers={"Host": "localhost"})

    def cost_ms(path: str, body: dict[str, Any]) -> float:
        started = time.process_time()
        response = client.post(f"/api/v1/{path}", body, content_type="application/json")
        if response.status_code not in (200, 400):
            sys.exit(f"{path} answered {response.status_code}: {response.text}")
        return 1000 * (time.process_time() - started)

    sample, cases, slowest = {"board": "wbbb/wbbw/bbww/wwbb"}, list(bodies()), 0.0
    cost_ms("solve/", sample)
    print(f"{len(cases)} inputs\n| Request | Example | Slowest | On |\n|---|---|---|---|")
    for path, options in ROUTES:
        baseline = cost_ms(path, sample | options)
        worst, name = max((cost_ms(path, body | options), name) for name, body in cases)
        slowest = max(slowest, worst)
        request = " ".join([path, *(f"{name}={value}" for name, value in options.items())])
        print(f"| {request} | {baseline:.0f} ms | {worst:.0f} ms | {name} |", flush=True)
    return int(slowest > LIMIT_MS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tokenflip_site.settings",
            TOKENFLIP_DATA_DIR=folder,
            TOKENFLIP_RATE_LIMITS="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        sys.exit(main())
