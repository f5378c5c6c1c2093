"""Local search for a par, a difficulty and a technique, where the boards are too many to list."""

from collections import deque
from collections.abc import Iterator
from functools import reduce
from math import inf
from operator import xor
from random import Random

import numpy as np

from solver.board import Board
from solver.difficulty import grade
from solver.generator.space import Space
from solver.generator.target import Target, grading_cost
from solver.geometry import cells_of

# A solution two presses longer than the shortest counts for this much of it.
_FADE = 0.02
_NEAR = 2
# Sizes differ in how much chance helps a climb, so each try picks one of these.
_NOISES = (0.03, 0.1, 0.3)
_CLIMB_STEPS = 60
_TUNE_STEPS = 250
_STEPS_AT_PAR = 100
_SETBACK = 0.4


class Walk:
    """Moves between boards by pressing whole orbits, which keeps them solvable and symmetric.

    `effort` is spent by an estimate of each step's cost in microseconds and not by the clock, so
    that a seed always gives the same board.
    """

    def __init__(self, space: Space, rng: Random, effort: int) -> None:
        self._space, self._rng, self._effort = space, rng, effort
        geometry, elimination = space.geometry, space.elimination
        self._cells = [cells_of(orbit) for orbit in space.orbits]
        self._moves = [reduce(xor, [geometry.flips[c] for c in cells]) for cells in self._cells]
        self._orbit_of = np.full(geometry.size, len(self._cells))
        for index, cells in enumerate(self._cells):
            self._orbit_of[list(cells)] = index
        self._sizes = np.array([len(cells) for cells in self._cells])
        counts = [len(part.patterns) for part in elimination.parts]
        self._solve_cost = 10 + geometry.size // 8 + sum(map(_shortening_cost, counts))
        self._climb_cost = 40 + geometry.size // 2 + self._solve_cost + 70 * len(counts)

    def boards(self, pars: range, aims: range, difficulty: Target | str | None) -> Iterator[int]:
        """Boards with a par in `pars` and that difficulty. Each try starts from one of `aims`."""
        target = difficulty if isinstance(difficulty, Target) else Target.of(difficulty)
        while self._effort > 0:
            black = self._reach(self._rng.choice(aims), pars)
            if black is not None and not target.is_open:
                black = self._tune(black, pars, target)
            if black is not None:
                yield black

    def _solve(self, black: int) -> int:
        self._effort -= self._solve_cost
        return self._space.elimination.shortest(black) or 0

    def _reach(self, aim: int, pars: range) -> int | None:
        """A board of par `aim` or, failing that, another with a par in the range."""
        black = self._scatter(aim)
        recent: deque[int] = deque(maxlen=min(self._rng.randint(1, 6), len(self._moves) // 3))
        noise, fallback = self._rng.choice(_NOISES), None
        # Without quiet patterns the par is the number of presses, and climbing adds nothing.
        for _ in range(_CLIMB_STEPS if self._space.elimination.parts else 1):
            presses = self._solve(black)
            par = presses.bit_count()
            if par in pars:
                fallback = black
            if par == aim or self._effort <= 0 or (fallback and len(pars) > 1 and recent):
                break
            orbit = self._best_move(presses, par < aim, recent, noise)
            recent.append(orbit)
            black ^= self._moves[orbit]
        return fallback

    def _scatter(self, count: int) -> int:
        """Random orbits of about `count` presses in all."""
        self._effort -= 10 + len(self._moves)
        if len(self._moves) < self._space.geometry.tokens.bit_count() and self._rng.random() < 0.5:
            # Some symmetric boards have no symmetric solution, so no orbits make them.
            black = self._space.uniform(self._rng)
            if abs(self._solve(black).bit_count() - count) <= 4:
                return black
        black = 0
        for orbit in self._rng.sample(range(len(self._moves)), len(self._moves)):
            if len(self._cells[orbit]) <= count:
                count -= len(self._cells[orbit])
                black ^= self._moves[orbit]
        return black

    def _best_move(self, presses: int, upwards: bool, barred: deque[int], noise: float) -> int:
        """Pressing a cell that no short solution uses makes them all longer, and the reverse."""
        self._effort -= self._climb_cost
        used = np.zeros(self._space.geometry.size)
        used[list(cells_of(presses))] = 1
        for part in self._space.elimination.parts:
            lengths = part.lengths(presses)
            near = np.flatnonzero(lengths <= (least := lengths.min()) + _NEAR)
            weights = _FADE ** ((lengths[near] - least) / 2)
            toggled = np.bitwise_count(near[:, None] & part.columns) & 1
            share = (toggled * weights[:, None]).sum(axis=0) / weights.sum()
            used[part.cells] = np.abs(used[part.cells] - share)
        by_orbit = np.bincount(self._orbit_of, used)[: len(self._moves)] / self._sizes
        chance = np.frombuffer(self._rng.randbytes(len(self._moves)), np.uint8) * (noise / 256)
        costs = (by_orbit if upwards else -by_orbit) + chance
        costs[list(barred)] = inf
        return int(costs.argmin())

    def _tune(self, black: int, pars: range, target: Target) -> int | None:
        """Add, drop or move a press for as long as that brings the board nearer the target."""
        rng, geometry = self._rng, self._space.geometry
        candidate, distance, presses = black, inf, 0
        for step in range(_TUNE_STEPS):
            solution = self._solve(candidate)
            if (par := solution.bit_count()) in pars:
                board = Board(geometry, candidate)
                graded = grade(board, par)
                self._effort -= grading_cost(geometry, par, graded)
                if target.is_met_by(graded):
                    return candidate
                miss = target.miss(board, solution, graded)
                if miss <= distance + _SETBACK * rng.random() ** 4:
                    black, distance, presses = candidate, miss, solution
            if self._effort <= 0:
                break
            dropped = self._moves[self._orbit_of[rng.choice(cells_of(presses))]]
            added = rng.choice(self._moves)
            changes = [dropped ^ added]
            # Changing the par at once would favour the end of the range where the target is common.
            if len(pars) > 1 and step >= _STEPS_AT_PAR:
                changes += [dropped, added]
            candidate = black ^ rng.choice(changes)
        return None


def _shortening_cost(patterns: int) -> int:
    return 8 if patterns <= 8 else 60 + (1 << patterns) // 600
