"""Boards that look like one of the site's drawings.

A board's picture is not stored. It is recognised, so it follows the board through edits and files.
"""

from collections.abc import Callable, Collection
from functools import lru_cache
from random import Random

from puzzles.boards.drawings import DRAWINGS, SIDE
from solver import Board, Geometry
from solver.compose import MAX_COUNT, fit
from solver.geometry import cells_of, mask_of
from solver.symmetry import has_symmetry

# With more changes than these allow, the drawings were hard to name.
_MOST_CHANGES, _DRAWN_PER_CHANGE = 3, 9
# Enough to find most of a small picture's near fits, in some 50 ms.
_EFFORT = 0.12


def picture_of(board: Board) -> str | None:
    """The key of the drawing that the board shows, if any."""
    for key in DRAWINGS:
        if any(_resembles(board, drawn) for drawn in _placements(key, board.width, board.height)):
            return key
    return None


def board_of(
    key: str,
    geometry: Geometry,
    rng: Random,
    *,
    par: tuple[int, int],
    technique: Collection[str] | str | None,
    symmetric: bool,
    accept: Callable[[Board], bool],
) -> Board:
    """One at random of the fits that still show the drawing. Raises NoFit if there is none."""
    drawn = rng.choice(_placements(key, geometry.width, geometry.height))

    def shows_it(board: Board) -> bool:
        if not _resembles(board, drawn) or (symmetric and not has_symmetry(board, "mirror")):
            return False
        return picture_of(board) == key and accept(board)

    fits = fit(
        Board(geometry, drawn & geometry.tokens),
        par=par,
        technique=technique,
        symmetric=symmetric,
        count=MAX_COUNT,
        rng=rng,
        accept=shows_it,
        effort=_EFFORT,
    )
    return rng.choice(fits)


def _resembles(board: Board, drawn: int) -> bool:
    """Few tokens differ, and none side by side, since a clump changes the outline."""
    changed = board.black ^ drawn
    if changed.bit_count() > min(_MOST_CHANGES, drawn.bit_count() // _DRAWN_PER_CHANGE):
        return False
    crosses = Geometry(board.width, board.height).flips
    return all(crosses[cell] & changed == 1 << cell for cell in cells_of(changed))


@lru_cache(maxsize=1024)
def _placements(key: str, width: int, height: int) -> tuple[int, ...]:
    """The drawing's black cells, centred from side to side and at each height."""
    if min(width, height) < SIDE:
        return ()
    left = (width - SIDE) // 2
    drawn = mask_of(
        row * width + left + column
        for row, line in enumerate(DRAWINGS[key].rows)
        for column, symbol in enumerate(line)
        if symbol == "#"
    )
    return tuple(drawn << top * width for top in range(height - SIDE + 1))
