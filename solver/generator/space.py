"""The solvable boards of a geometry that have a given symmetry. They form a linear space."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random

import numpy as np

from solver.batch import solve_many
from solver.geometry import Geometry, flags_of
from solver.gf2 import eliminate, reduce_rows
from solver.quiet import combine
from solver.symmetry import orbits

_LISTED_DIMENSION = 15
_LISTED_SOLUTIONS = 1 << 24


class Space:
    def __init__(self, geometry: Geometry, symmetry: str | None) -> None:
        self.geometry = geometry
        self.elimination = eliminate(geometry)
        self.orbits = orbits(geometry, symmetry)
        _, self.basis = reduce_rows((self.elimination.syndrome(o), o) for o in self.orbits)

    @property
    def is_small(self) -> bool:
        """Whether every board can be solved in a few milliseconds."""
        dimension, states = len(self.basis), self.elimination.states
        cost = (states if states < 1 << 12 else states * 4) * (1 + self.geometry.size // 64)
        return dimension <= _LISTED_DIMENSION and cost << dimension <= _LISTED_SOLUTIONS

    def uniform(self, rng: Random) -> int:
        return combine(self.basis, rng.getrandbits(len(self.basis)))

    def all_with_par(self, low: int, high: int, rng: Random) -> Iterator[int]:
        """Every board of a small space whose par is in the range, in random order."""
        indexes = np.flatnonzero((low <= self._pars) & (self._pars <= high))
        shuffled = np.random.default_rng(rng.getrandbits(128)).permutation(indexes)
        return (combine(self.basis, int(index)) for index in shuffled)

    @cached_property
    def _pars(self) -> np.typing.NDArray[np.int16]:
        geometry = self.geometry
        boards = np.zeros((1, geometry.size), np.bool_)
        for black in self.basis:
            flags = np.frombuffer(flags_of(black).ljust(geometry.size, b"\0"), np.bool_)
            boards = np.concatenate([boards, boards ^ flags])
        return solve_many(boards.reshape(-1, geometry.height, geometry.width), geometry=geometry)[0]


space_of = lru_cache(maxsize=32)(Space)
