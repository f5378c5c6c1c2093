"""Fitting pictures, against a plain decoder and against a full search.

From the project's root:

    .venv/bin/python -m benchmarks.fitting [FILE of pictures]

The baseline eliminates on presses and single tokens in a random order, and tries one or two kernel
vectors, for 0.8 s of CPU. The exit status is 1 if `fit` ever changes more tokens than it does,
never changes fewer, or takes a second.
"""

import sys
import time
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np

from solver import Board, Geometry
from solver.compose import changed_cells, fit
from solver.geometry import cells_of
from solver.gf2 import reduce_rows

PICTURES = """
wwwbwww/wwbbbww/wbbbbbw/wbbbbbw/wbbbbbw/bbbbbbb/wwwbwww

wwbbbbww/wbbbbbbw/bbwbbwbb/bbbbbbbb/bbbbbbbb/bbbbbbbb/bbbbbbbb/bwbwwbwb

wwwwwwwwww/wbbbbbbbww/wbbwwwwbbw/wbbwwwwbbw/wbbbbbbbww/wbbwwbbwww/wbbwwwbbww/wbbwwwwbbw/wbbwwwwwbb/wwwwwwwwww
"""
BASELINE_SECONDS = 0.8
SMALL_PICTURES = 25


def pars_for(picture):
    return (16, 20) if picture.width > 8 else (10, 14)


def baseline(picture, par, rng):
    geometry, size = picture.geometry, picture.geometry.size
    cells = cells_of(geometry.tokens)
    columns = [(geometry.flips[cell], 1 << cell) for cell in cells]
    columns += [(1 << cell, 1 << (size + cell)) for cell in cells]
    fewest, end = size, time.process_time() + BASELINE_SECONDS
    while time.process_time() < end:
        rng.shuffle(columns)
        _, (*kernel, word) = reduce_rows([*columns, (picture.black, 0)])
        for first, second in combinations([0, *kernel], 2):
            changed, presses = divmod(word ^ first ^ second, 1 << size)
            if changed.bit_count() < fewest and 0 < presses.bit_count() <= par:
                fewest = changed.bit_count()
    return fewest


def compare(picture, par):
    start = time.process_time()
    ours = len(changed_cells(picture, fit(picture, par=par)[0]))
    seconds = time.process_time() - start
    theirs = baseline(picture, par, Random(0))
    print(f"{picture.geometry}, par {par}: {ours} changed in {seconds:.2f} s; baseline {theirs}")
    return ours - theirs, seconds


def playable(geometry, par):
    """Every unsolved board of at most this par."""
    flips = np.array(geometry.flips, np.uint64)
    boards = np.zeros(1, np.uint64)
    for _ in range(par):
        boards = np.unique(np.append(boards, boards[:, None] ^ flips))
    return boards[1:]


def exactness(geometry, par):
    boards, rng, hits = playable(geometry, par), Random(0), 0
    for _ in range(SMALL_PICTURES):
        picture = Board(geometry, rng.getrandbits(geometry.size))
        fewest = int(np.bitwise_count(boards ^ np.uint64(picture.black)).min())
        hits += len(changed_cells(picture, fit(picture, par=par)[0])) == fewest
    print(f"{geometry}, par {par}: the true nearest for {hits} of {SMALL_PICTURES} random pictures")


def main():
    text = Path(sys.argv[1]).read_text() if sys.argv[1:] else PICTURES
    results = [compare(each, par) for each in Board.parse_all(text) for par in pars_for(each)]
    for geometry, par in ((Geometry(5, 5), 6), (Geometry(6, 6, wrap=True), 5), (Geometry(7, 7), 5)):
        exactness(geometry, par)
    gaps, seconds = zip(*results, strict=True)
    return max(gaps) > 0 or min(gaps) == 0 or max(seconds) >= 1


if __name__ == "__main__":
    sys.exit(main())
