"""The coach on the default week's boards, and the mix of labels and techniques that they have.

From the project's root:

    .venv/bin/python -m benchmarks.coach

Times are CPU time. The baseline is the `combinations` search on the same boards: it too uses no
elimination, but it gives no reasons. The exit status is 1 if a default daily takes over 10 ms.
"""

import os
import sys
import time
from collections import Counter
from random import Random
from statistics import median

import django

from solver import Board, Geometry, solve
from solver.coach import TECHNIQUES, explain
from solver.coach.sweeps import sweeps_of
from solver.difficulty import LABELS, rate
from solver.geometry import cells_of
from solver.shapes import with_shape
from solver.symmetry import canonical_key

WEEKS = 156
BASELINE_BOARDS = 10
TARGET_MS = 10
HARD_CASES = {
    "9×9": Geometry(9, 9),
    "10×10": Geometry(10, 10),
    "wrapped 10×10": Geometry(10, 10, wrap=True),
    "knight 10×10": with_shape(Geometry(10, 10), "knight"),
    "32×32": Geometry(32, 32),
}


def timed(work, *arguments):
    start = time.process_time()
    answer = work(*arguments)
    return answer, (time.process_time() - start) * 1000


def shares(names, found):
    counts = Counter(found)
    return ", ".join(f"{name} {counts[name] / len(found):.0%}" for name in names if counts[name])


def weekday(recipe, make_board):
    """Prints one day's figures, and gives its slowest explanation."""
    rng, used, boards, making, explaining = Random(recipe.weekday), set(), [], [], []
    for _ in range(WEEKS):
        board, spent = timed(make_board, recipe, used, rng)
        used.add(canonical_key(board))
        boards.append(board)
        making.append(spent)
        explanation, spent = timed(explain, board)
        assert len(explanation.cells) == solve(board).length
        explaining.append(spent)
    compared = boards[:BASELINE_BOARDS]
    baseline = median(timed(solve, board, "combinations")[1] for board in compared)
    ratio = median(explaining[:BASELINE_BOARDS]) / baseline
    ratings = [rate(board) for board in boards]
    widened = sum(board.width > recipe.max_side for board in boards)
    print(
        f"{recipe}: {recipe.summary}\n"
        f"  explain   median {median(explaining):.2f} ms, slowest {max(explaining):.1f} ms, "
        f"{ratio:.2f}× the baseline\n"
        f"  generate  median {median(making):.1f} ms, slowest {max(making):.0f} ms, "
        f"{widened} of {WEEKS} on a larger board\n"
        f"  {shares(TECHNIQUES, [rating.technique for rating in ratings])}\n"
        f"  {shares(LABELS, [rating.label for rating in ratings])}; "
        f"median effort {median(rating.effort for rating in ratings):.0f}"
    )
    return max(explaining)


def hard_case(name, geometry):
    rng, times, explained = Random(0), [], 0
    edge = min(sweep.edge.bit_count() for sweep in sweeps_of(geometry))
    for _ in range(20):
        board = Board(geometry).press(*cells_of(rng.getrandbits(geometry.size)))
        explanation, spent = timed(explain, board, solve(board).length)
        times.append(spent)
        explained += explanation is not None
    print(f"{name}, edge of {edge}: {explained} of 20 explained, slowest {max(times):.0f} ms")


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tokenflip_site.settings")
    django.setup()
    from puzzles.daily import recipes  # noqa: PLC0415 (Django must be set up first)

    slowest = max(weekday(recipes.default_recipe(day), recipes.board_from) for day in range(7))
    print(f"\nSlowest default daily: {slowest:.1f} ms (target {TARGET_MS} ms)\n")
    print("Random solvable boards, with par given:")
    for name, geometry in HARD_CASES.items():
        hard_case(name, geometry)
    return slowest > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
