"""The solver beside python-lightsout and an OR-Tools CP-SAT model, on the same boards.

From the project's root (python-lightsout declares Python 3.13, but runs on 3.11):

    python3 -m venv .venv/peers
    .venv/peers/bin/pip install --ignore-requires-python --only-binary :all: \
        -r benchmarks/solver-requirements.txt
    .venv/peers/bin/python -m benchmarks.solver_speed

It takes about a minute. Times are CPU time; the contenders take turns, and each keeps its best
round. The exit status is 1 if a target is missed, and a wrong answer stops the run.
"""

import platform
import subprocess
import sys
import time
import tracemalloc
from random import Random
from statistics import median

import lightsout
import numpy as np
from ortools.sat.python import cp_model

from solver import Board, Geometry, proofs, solve, solve_many
from solver.generator import generate
from solver.geometry import cells_of

ROUNDS = 7
BATCH = 100_000
CP_SAT_BOARDS = 3
CP_SAT_SECONDS = 5
# Side: boards, and the least speed-up over python-lightsout for solve and for solve_many.
CASES = {5: (200, 15, 800), 9: (50, 20, 600), 10: (50, 100, 6000), 19: (5, 5, None)}

COLD_30 = "solve(Board(Geometry(30, 30)).inverted()).proven"
CENSUS_5 = "sum(census(Geometry(5, 5)).by_length) == 2**23"
# The peak is read from /proc, because getrusage reports the parent's if that was higher.
FRESH_PROCESS = """
import pathlib, re, time
from solver import Board, Geometry, solve
from solver.census import census
start = time.process_time()
assert {}
status = pathlib.Path("/proc/self/status").read_text()
print(time.process_time() - start, int(re.search(r"VmHWM:\\s*(\\d+)", status)[1]) / 1000)
"""

missed = []


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def shown(duration):
    unit, scale = next(
        x for x in (("ns", 1e9), ("µs", 1e6), ("ms", 1e3), ("s", 1)) if duration * x[1] < 999.5
    )
    return f"{duration * scale:.3g} {unit}"


def judged(name, figure, met, target):
    if not met:
        missed.append(name)
    return f"{figure} ({'target' if met else 'MISSED'} {target})"


def as_array(boards):
    return np.array([[[cell == "b" for cell in row] for row in board.rows] for board in boards])


def cp_sat_length(board):
    """The fewest presses, or None if the model does not prove it in time."""
    model = cp_model.CpModel()
    pressed = [model.new_bool_var(f"press {cell}") for cell in range(board.geometry.size)]
    for cell, cross in enumerate(board.geometry.flips):
        turns = [pressed[other] for other in cells_of(cross)]
        model.add_bool_xor(turns if board.black >> cell & 1 else [*turns, model.new_constant(1)])
    model.minimize(sum(pressed))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


def time_cp_sat(boards):
    times = []
    for board in boards[:CP_SAT_BOARDS]:
        start = time.process_time()
        length = cp_sat_length(board)
        assert length in (None, solve(board).length), f"CP-SAT disagrees on {board}"
        times.append(np.inf if length is None else time.process_time() - start)
    return f"over {CP_SAT_SECONDS} s" if median(times) == np.inf else shown(median(times))


def compare(side, count, solve_target, many_target):
    rng = Random(side)
    boards = [generate(Geometry(side, side), rng=rng) for _ in range(count)]
    array = as_array(boards)
    theirs = [lightsout.Board.from_2d_grid(grid.tolist()) for grid in array]
    lengths = [solve(board).length for board in boards]
    assert solve_many(array)[0].tolist() == lengths
    longer = 0
    for board, peer_board, length in zip(boards, theirs, lengths, strict=True):
        presses = lightsout.Solver(peer_board).solve()
        assert board.press(*(row * side + column for row, column in presses)).is_solved
        longer += len(presses) > length

    batch = np.tile(array, (BATCH // count if many_target else 10, 1, 1))
    rounds = [
        (
            seconds(lambda: [lightsout.Solver(board).solve() for board in theirs]) / count,
            seconds(lambda: [solve(board).cells for board in boards * 10]) / count / 10,
            seconds(solve_many, batch) / len(batch),
        )
        for _ in range(ROUNDS)
    ]
    peer, one, many = np.min(rounds, axis=0)

    def speed_up(name, own, target):
        figure = f"{shown(own)}, {peer / own:,.0f}×"
        return (
            judged(f"{name} {side}×{side}", figure, peer / own >= target, f"{target:,}×")
            if target
            else figure
        )

    return {
        "python-lightsout": shown(peer),
        "Its answers that are not the shortest": f"{longer} of {count}",
        "CP-SAT": time_cp_sat(boards),
        "`solve`": speed_up("solve", one, solve_target),
        "`solve_many`, per board": speed_up("solve_many", many, many_target),
    }


def in_fresh_process(claim):
    command = [sys.executable, "-c", FRESH_PROCESS.format(claim)]
    return map(float, subprocess.run(command, check=True, capture_output=True).stdout.split())


def limits():
    rng = Random(0)
    cold, _ = in_fresh_process(COLD_30)
    yield "30×30 proven, from cold", judged("30×30", shown(cold), cold < 0.25, "250 ms")
    duration, megabytes = in_fresh_process(CENSUS_5)
    figure, met = f"{shown(duration)}, {megabytes:.0f} MB", duration < 3 and megabytes < 300
    yield "5×5 census, and the process's peak", judged("census", figure, met, "3 s, 300 MB")

    million = np.tile(
        as_array([generate(Geometry(5, 5), rng=rng) for _ in range(1000)]), (1000, 1, 1)
    )
    rounds = [
        (seconds(solve_many, million[:BATCH]), seconds(solve_many, million)) for _ in range(ROUNDS)
    ]
    small, large = np.min(rounds, axis=0)
    growth = judged("growth", f"{large / small:.1f}×", large / small < 13, "about 10×")
    yield "`solve_many` time, 1,000,000 against 100,000 5×5 boards", growth
    tracemalloc.start()
    answers = solve_many(million)
    working = tracemalloc.get_traced_memory()[1] - sum(answer.nbytes for answer in answers)
    tracemalloc.stop()
    yield "Its working memory for 1,000,000", f"{working / 1e6:.1f} MB"

    for side, par, limit in ((5, 15, 1), (7, 8, 10)):
        boards = [generate(Geometry(side, side), par=par, rng=rng) for _ in range(20)]
        worst = max(seconds(solve, board, "combinations") for board in boards)
        name = f"`combinations`, slowest of 20 {side}×{side} boards of par {par}"
        yield name, judged(name, shown(worst), worst < limit, f"{limit} s")
    yield "`bfs`, an unsolvable 5×5 board", shown(seconds(solve, Board(Geometry(5, 5), 1), "bfs"))
    results = [solve(generate(Geometry(5, 5), par=8, rng=rng)) for _ in range(200)]
    yield "`verify`, 5×5 of par 8", shown(median(seconds(proofs.verify, each) for each in results))
    wrapped = [generate(Geometry(10, 10, wrap=True), rng=rng) for _ in range(2000)]
    yield "`solve`, 2,000 wrapped 10×10 boards", shown(seconds(lambda: [*map(solve, wrapped)]))


def main():
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}\n")
    columns = {f"{side}×{side}": compare(side, *case) for side, case in CASES.items()}
    print("| |", " | ".join(columns), "|\n|---" + "|---" * len(columns) + "|")
    for name in columns["5×5"]:
        print(f"| {name} |", " | ".join(column[name] for column in columns.values()), "|")
    print("\n| Task | Result |\n|---|---|")
    for name, figure in limits():
        print(f"| {name} | {figure} |")
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
