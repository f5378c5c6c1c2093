"""Chasing: passing over a board line by line from one side, and making the presses it forces.

A token must be turned an odd number of times if it is black, and an even number if it is white.
So once all but one of the presses that reach it are decided, it decides the last: it is that
press's clue. The cells that get no clue as the sweep passes them are its edge. Which cells have
clues depends only on the geometry, and every solution is the chase from its own edge presses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_

from solver.geometry import Geometry, cells_of, mask_of, per_geometry

SIDES = ("top", "left", "bottom", "right")


@dataclass(frozen=True)
class Sweep:
    geometry: Geometry
    side: str
    border: frozenset[int]
    """The cells along that side, holes too."""
    lines: tuple[int, ...]
    """The tokens of each row or column, starting from the side."""
    edge: int
    clues: tuple[tuple[int, int], ...]
    """Each forced cell with its clue, in the order in which they are decided."""

    def chase(self, black: int) -> tuple[int, int]:
        """The presses that are forced, and the tokens that are still black after them."""
        flips, presses = self.geometry.flips, 0
        for cell, clue in self.clues:
            if black >> clue & 1:
                black ^= flips[cell]
                presses |= 1 << cell
        return presses, black

    @cached_property
    def effects(self) -> tuple[tuple[int, int], ...]:
        """For each edge cell, how pressing it changes a chase's presses and what that leaves.

        Presses commute, so the change is the same on every board, and changes add up by XOR.
        """
        chases = {cell: self.chase(self.geometry.flips[cell]) for cell in cells_of(self.edge)}
        return tuple((presses | 1 << cell, left) for cell, (presses, left) in chases.items())


@per_geometry
def sweeps_of(geometry: Geometry) -> tuple[Sweep, ...]:
    """One from each side, and another where reading its lines backwards gives other clues."""
    width, size = geometry.width, geometry.size
    rows = [range(start, start + width) for start in range(0, size, width)]
    columns = [range(start, size, width) for start in range(width)]
    found: dict[tuple[str, frozenset[tuple[int, int]]], Sweep] = {}
    for step in (1, -1):
        for side, lines in zip(SIDES, (rows, columns, rows[::-1], columns[::-1]), strict=True):
            sweep = _sweep(geometry, side, [line[::step] for line in lines])
            found.setdefault((side, frozenset(sweep.clues)), sweep)
    return tuple(found.values())


def _sweep(geometry: Geometry, side: str, lines: Sequence[range]) -> Sweep:
    flips = geometry.flips
    place = {cell: index for index, cell in enumerate(cell for line in lines for cell in line)}
    reaches = [reduce(or_, [flips[cell] for cell in line]) for line in lines]
    beyond = [*accumulate(reversed(reaches), or_, initial=0)][-2::-1]
    edge, clues = 0, []
    for line, reached_later in zip(lines, beyond, strict=True):
        undecided = [cell for cell in line if flips[cell]]
        while undecided:
            once = shared = reached_later
            for cell in undecided:
                shared |= once & flips[cell]
                once |= flips[cell]
            forced = {cell: own for cell in undecided if (own := flips[cell] & ~shared)}
            if forced:
                clues += [
                    (cell, min(cells_of(own), key=place.__getitem__))
                    for cell, own in forced.items()
                ]
                undecided = [cell for cell in undecided if cell not in forced]
            else:
                edge |= 1 << undecided.pop(0)
    masks = tuple(mask_of(line) & geometry.tokens for line in lines)
    return Sweep(geometry, side, frozenset(lines[0]), masks, edge, tuple(clues))
