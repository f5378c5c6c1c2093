"""Pressing is linear over GF(2), so one elimination serves every board of a geometry."""

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import compress
from operator import getitem, xor

import numpy as np

from solver.board import Board
from solver.errors import BudgetExceeded
from solver.geometry import SMALL_SIZE, Geometry, cells_of, flags_of, mask_of, per_geometry
from solver.quiet import MAX_QUIET_PATTERNS, span, split

__all__ = [
    "MAX_QUIET_PATTERNS",
    "Elimination",
    "count_solutions",
    "eliminate",
    "find_witness",
    "quiet_patterns",
    "reduce_rows",
    "solution_lengths",
]


def reduce_rows(rows: Iterable[tuple[int, int]]) -> tuple[dict[int, tuple[int, int]], list[int]]:
    """Gaussian elimination on (value, tag) rows, where a tag is added whenever its value is.

    Gives the pivot rows by their value's highest bit, and the tags of rows that came to nothing.
    """
    pivots: dict[int, tuple[int, int]] = {}
    dependent = []
    for value, tag in rows:
        while pivot := pivots.get(value.bit_length() - 1):
            value ^= pivot[0]
            tag ^= pivot[1]
        if value:
            pivots[value.bit_length() - 1] = (value, tag)
        else:
            dependent.append(tag)
    return pivots, dependent


class Elimination:
    """A geometry's linear map from a board to its response.

    A response holds presses in its low `size` bits. Above them is the syndrome: which of the
    `stubborn` tokens those presses leave black. A board is solvable when its syndrome is zero.
    """

    def __init__(self, geometry: Geometry) -> None:
        self.size = size = geometry.size
        tokens, flips = cells_of(geometry.tokens), geometry.flips
        pivots, quiet = reduce_rows((flips[cell], 1 << cell) for cell in tokens)
        self.independent_presses = tuple(presses for _, presses in pivots.values())
        self.quiet_patterns = tuple(quiet)
        self.solutions = 1 << len(quiet)
        self.stubborn = tuple(cell for cell in tokens if cell not in pivots)
        self.parts = split(quiet)
        self.provable = all(part.provable for part in self.parts)
        self.states = sum(1 << len(part.patterns) for part in self.parts if part.provable) or 1

        self.responses = [0] * size
        """The response to each single black token."""
        for index, cell in enumerate(self.stubborn):
            self.responses[cell] = 1 << (size + index)
        for cell in sorted(pivots):
            # The pivot's presses turn this token and some lower ones, whose responses are known.
            turned, presses = pivots[cell]
            self.responses[cell] = reduce(xor, compress(self.responses, flags_of(turned)), presses)
        self._tables = self.byte_tables() if size <= SMALL_SIZE else None

    def byte_tables(self) -> list[list[int]]:
        """For each byte of a board, the response to each of its values."""
        return [span(self.responses[start : start + 8]) for start in range(0, self.size, 8)]

    def respond(self, black: int) -> int:
        if (tables := self._tables) is None:
            return reduce(xor, compress(self.responses, flags_of(black)), 0)
        return reduce(xor, map(getitem, tables, black.to_bytes(len(tables), "little")))

    def syndrome(self, black: int) -> int:
        return self.respond(black) >> self.size

    def shortest(self, black: int) -> int | None:
        """A solution, if there is one. It is a shortest one when the geometry is provable."""
        presses = self.respond(black)
        if presses >> self.size:
            return None
        for part in self.parts:
            presses = part.shorten(presses)
        return presses

    @cached_property
    def invariants(self) -> tuple[int, ...]:
        """For each bit of the syndrome, the tokens that toggle it.

        A press leaves the syndrome as it is, so it turns an even number of each of these sets.
        They are the quiet patterns only when shapes are symmetric, as the cross is.
        """
        syndromes = [response >> self.size for response in self.responses]
        return tuple(
            mask_of(cell for cell, syndrome in enumerate(syndromes) if syndrome >> bit & 1)
            for bit in range(len(self.stubborn))
        )


eliminate = per_geometry(Elimination)


def quiet_patterns(geometry: Geometry) -> tuple[int, ...]:
    """Independent quiet patterns, as masks. Every other one is a combination of these."""
    return eliminate(geometry).quiet_patterns


def count_solutions(geometry: Geometry) -> int:
    """How many solutions each solvable board of this geometry has."""
    return eliminate(geometry).solutions


def find_witness(board: Board, goal: str = "white") -> tuple[int, ...] | None:
    """Tokens of which every press turns an even number, while an odd number are black.

    For the goal `either` an odd number are white as well, which rules out all black.
    """
    invariants = eliminate(board.geometry).invariants
    if goal == "either":
        # The invariants of even size: those that are already, and the odd ones in pairs.
        odd = [mask for mask in invariants if mask.bit_count() % 2]
        invariants = tuple(mask ^ odd[0] if mask.bit_count() % 2 else mask for mask in invariants)
    witnesses = [mask for mask in invariants if (mask & board.black).bit_count() % 2]
    return cells_of(min(witnesses, key=int.bit_count)) if witnesses else None


def solution_lengths(board: Board) -> dict[int, int]:
    """How many solutions there are of each length, shortest first. Empty if there are none."""
    elimination = eliminate(board.geometry)
    if elimination.syndrome(board.black):
        return {}
    if not elimination.provable:
        raise BudgetExceeded("This board has too many solutions to count them by length.")
    presses = elimination.respond(board.black)
    in_parts = sum(part.support for part in elimination.parts)
    # Python ints, as the counts can be far beyond 64 bits.
    counts = np.ones(1, object)
    for part in elimination.parts:
        counts = np.convolve(counts, np.bincount(part.lengths(presses)).astype(object))
    outside = (presses & ~in_parts).bit_count()
    return {length: count for length, count in enumerate(counts.tolist(), outside) if count}
