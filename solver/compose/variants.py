"""Fitting a picture that may also be shifted, given a border or inverted."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import Any

from solver.board import Board
from solver.compose import NEAR_EQUAL, NoFit, changed_cells, fit, is_balanced
from solver.errors import GenerationError
from solver.geometry import Geometry, cells_of, mask_of
from solver.shapes import shape_name, with_shape
from solver.symmetry import canonical_key, is_symmetric

_SHIFTS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_MOST_VARIANTS = 10
_FINALISTS = 2
_FITS_PER_SEARCH = 6


@dataclass(frozen=True)
class Variant:
    picture: Board
    keep: tuple[int, ...] = ()
    is_shifted: bool = False
    is_padded: bool = False
    is_inverted: bool = False

    @property
    def alterations(self) -> int:
        return self.is_shifted + self.is_padded + self.is_inverted


@dataclass(frozen=True)
class Fit:
    variant: Variant
    board: Board

    @property
    def changed(self) -> tuple[int, ...]:
        return changed_cells(self.variant.picture, self.board)


def variants_of(
    picture: Board,
    keep: Iterable[int] = (),
    *,
    shift: bool = False,
    pad_to: range | None = None,
    invert: bool = False,
) -> list[Variant]:
    """The least altered first. Locks travel with their tokens, and no part of the picture is cut.

    `pad_to` is the sides that a padded board may have. A smaller picture is always padded.
    """
    variants = [Variant(picture, tuple(keep))]
    # Flip shapes of a board's own belong to one size.
    if pad_to and shape_name(picture.geometry):
        variants = [_padded(variants[0], *size) for size in _sizes(picture, pad_to)]
    if shift:
        variants += [moved for one in variants for by in _SHIFTS if (moved := _shifted(one, *by))]
    if invert:
        variants += [replace(v, picture=v.picture.inverted(), is_inverted=True) for v in variants]
    return sorted(variants, key=lambda variant: variant.alterations)


def fit_any(
    variants: Collection[Variant], *, rng: Random, effort: float = 1.0, **aim: Any
) -> tuple[list[Fit], bool]:
    """Different fits, the best to look at first, and whether they meet the aim.

    If they do not, they are the nearest misses. `aim` is as for `fit`. The variants share the
    effort: half goes on a glance at each, and half on the most promising.
    """
    shuffled = rng.sample(list(variants), len(variants))
    chosen = sorted(shuffled, key=lambda variant: variant.alterations)[:_MOST_VARIANTS]
    values_symmetry = any(is_symmetric(variant.picture) for variant in chosen)
    fits: list[Fit] = []
    misses: list[Fit] = []

    def search(among: list[Variant], share: float) -> None:
        for variant in among:
            asked: dict[str, Any] = aim | {"keep": variant.keep, "effort": share / len(among)}
            try:
                boards = fit(variant.picture, count=_FITS_PER_SEARCH, rng=rng, **asked)
                fits.extend(Fit(variant, board) for board in boards)
            except NoFit as miss:
                misses.extend([Fit(variant, miss.nearest)] if miss.nearest else [])
            except GenerationError:
                # A border can give a board too many solutions to prove its par.
                if not variant.is_padded:
                    raise

    def preference(found: Fit) -> tuple[int, bool, int]:
        variant, changes = found.variant, len(found.changed)
        is_lopsided = values_symmetry and not is_balanced(variant.picture, found.board)
        return changes + NEAR_EQUAL * is_lopsided, is_lopsided, variant.alterations

    if len(chosen) > _FINALISTS:
        effort /= 2
        search(chosen, effort)
        promising = [found.variant for found in sorted(fits, key=preference)]
        chosen = list(dict.fromkeys(promising + chosen))[:_FINALISTS]
    search(chosen, effort)
    # A fit's mirror image is the same puzzle.
    by_key: dict[str, Fit] = {}
    for found in sorted(fits or misses, key=preference):
        by_key.setdefault(canonical_key(found.board), found)
    return list(by_key.values()), bool(fits)


def _sizes(picture: Board, sides: range) -> list[tuple[int, int]]:
    def options(side: int) -> set[int]:
        # The same on both sides, where there is room, which keeps the picture's symmetry.
        least = side + 2 * -(-max(0, sides[0] - side) // 2)
        return {max(side, min(grown, sides[-1])) for grown in (least, least + 2)}

    return sorted(product(options(picture.width), options(picture.height)))


def _padded(variant: Variant, width: int, height: int) -> Variant:
    picture = variant.picture
    if (width, height) == (picture.width, picture.height):
        return variant
    right, down = (width - picture.width) // 2, (height - picture.height) // 2

    def moved(cells: Iterable[int]) -> tuple[int, ...]:
        places = (divmod(cell, picture.width) for cell in cells)
        return tuple((row + down) * width + column + right for row, column in places)

    holes = mask_of(moved(cells_of(picture.geometry.holes)))
    geometry = Geometry(width, height, holes, picture.wrap)
    geometry = with_shape(geometry, shape_name(picture.geometry) or "cross")
    board = _drawn(geometry, moved(_ink(picture)), like=picture)
    return replace(variant, picture=board, keep=moved(variant.keep), is_padded=True)


def _shifted(variant: Variant, right: int, down: int) -> Variant | None:
    """None if some of the picture, or a lock, would fall off the board or into a hole."""
    picture, step = variant.picture, down * variant.picture.width + right
    ink = _ink(picture)
    for cell in (*ink, *variant.keep):
        stays_in_row = 0 <= cell % picture.width + right < picture.width
        if not (stays_in_row and picture.geometry.has_token(cell + step)):
            return None
    board = _drawn(picture.geometry, (cell + step for cell in ink), like=picture)
    keep = tuple(cell + step for cell in variant.keep)
    return replace(variant, picture=board, keep=keep, is_shifted=True)


def _is_on_black(picture: Board) -> bool:
    """Whether it is drawn in white, with black all round."""
    rows = picture.rows
    edge = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
    return "b" in edge and "w" not in edge


def _ink(picture: Board) -> tuple[int, ...]:
    return cells_of((picture.inverted() if _is_on_black(picture) else picture).black)


def _drawn(geometry: Geometry, ink: Iterable[int], like: Board) -> Board:
    board = Board(geometry, mask_of(ink))
    return board.inverted() if _is_on_black(like) else board
