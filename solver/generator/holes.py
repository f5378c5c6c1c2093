"""Cutting holes in a geometry."""

from dataclasses import replace
from random import Random

from solver.board import Board
from solver.errors import GenerationError
from solver.geometry import Geometry, cells_of
from solver.symmetry import SYMMETRIES, has_symmetry, orbits

_TRIES = 30


def fitting_symmetries(geometry: Geometry, symmetric: bool | str) -> list[str | None]:
    """The kinds of symmetry that a request allows and the geometry has; [None] for no request."""
    if not symmetric:
        return [None]
    if symmetric is not True and symmetric not in SYMMETRIES:
        raise GenerationError(f"The symmetry is one of {', '.join(SYMMETRIES)}, not {symmetric!r}.")
    asked = SYMMETRIES if symmetric is True else [symmetric]
    # Flipping a single row changes nothing, so it is no pattern to look at.
    idle = {
        "flip": geometry.height == 1 < geometry.width,
        "mirror": geometry.width == 1 < geometry.height,
    }
    kinds: list[str | None] = [
        kind
        for kind in asked
        if has_symmetry(Board(geometry), kind) and not (symmetric is True and idle.get(kind))
    ]
    if not kinds:
        wanted = "any" if symmetric is True else symmetric
        raise GenerationError(
            f"The outline, holes or flip shapes of this {geometry} board lack {wanted} symmetry."
        )
    return kinds


def with_holes(
    geometry: Geometry, count: int, rng: Random, *, symmetric: bool | str = False
) -> Geometry:
    """The geometry with `count` more holes at random, in one piece if a few tries allow."""
    tokens = geometry.tokens.bit_count()
    if not 0 <= count < tokens:
        raise GenerationError(f"There is no room for {count} holes among {tokens} tokens.")
    kinds, found = fitting_symmetries(geometry, symmetric), None
    for _ in range(_TRIES):
        choices, holes = orbits(geometry, rng.choice(kinds)), 0
        for orbit in rng.sample(choices, len(choices)):
            if (holes | orbit).bit_count() <= count:
                holes |= orbit
        if holes.bit_count() == count:
            found = replace(geometry, holes=geometry.holes | holes)
            if _is_one_piece(found):
                break
    if found is None:
        raise GenerationError(f"{count} holes cannot lie symmetrically on a {geometry} board.")
    return found


def _is_one_piece(geometry: Geometry) -> bool:
    reached = fresh = geometry.tokens & -geometry.tokens
    flips = geometry.flips
    while fresh:
        before = reached
        for cell in cells_of(fresh):
            reached |= flips[cell]
        fresh = reached ^ before
    return reached == geometry.tokens
