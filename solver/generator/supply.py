"""Which labels and techniques a geometry really has, and the nearest to one that it lacks."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from solver.board import Board
from solver.coach import TECHNIQUES
from solver.difficulty import EFFORT_BANDS, LABELS, grade
from solver.errors import GenerationError
from solver.generator import generate
from solver.generator.space import space_of
from solver.generator.target import Target
from solver.geometry import Geometry, per_geometry
from solver.symmetry import canonical_key

# Up to 512 boards, as on 3×3, are counted one by one.
_COUNTED_DIMENSION = 9


@per_geometry
def labels_of(geometry: Geometry) -> tuple[str, ...]:
    """The labels for which the generator finds a board."""
    return tuple(label for label in LABELS if _is_found(geometry, label, None))


@per_geometry
def techniques_of(geometry: Geometry) -> tuple[str, ...]:
    """The techniques for which the generator finds a board."""
    return tuple(name for name in TECHNIQUES if _is_found(geometry, None, name))


def count_boards(
    geometry: Geometry,
    *,
    par: int | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
) -> int | None:
    """How many boards there are, counting a board and its turns once. None unless it is tiny."""
    target, space = Target.of(difficulty, technique), space_of(geometry, None)
    if len(space.basis) > _COUNTED_DIMENSION or not space.is_small:
        return None
    keys = set()
    for black in space.all_with_par(par or 1, par or geometry.size, Random(0)):
        board, presses = Board(geometry, black), space.elimination.shortest(black) or 0
        if target.is_met_by(grade(board, presses.bit_count())):
            keys.add(canonical_key(board))
    return len(keys)


def generate_nearest(
    geometry: Geometry,
    *,
    par: int | tuple[int, int] | None = None,
    symmetric: bool | str = False,
    difficulty: str | None = None,
    technique: str | None = None,
    rng: Random | None = None,
    accept: Callable[[Board], bool] | None = None,
) -> Board:
    """As `generate`, but the label gives way if it must, and then the technique. Par never does."""
    target = Target.of(difficulty, technique)
    make = partial(generate, geometry, par=par, symmetric=symmetric, rng=rng, accept=accept)
    # This refuses an impossible par once, and not for every label in turn.
    any_board = make()
    if target.is_open:
        return any_board
    for name in _nearest_first(list(TECHNIQUES), technique):
        for label in _nearest_first(LABELS, difficulty):
            if name and label and label not in EFFORT_BANDS[name]:
                continue
            try:
                return make(difficulty=label, technique=name)
            except GenerationError:
                continue
    return any_board


def _nearest_first(scale: Sequence[str], wanted: str | None) -> Sequence[str | None]:
    """Of two that are as near, the easier comes first."""
    if wanted is None:
        return [None]
    return sorted(scale, key=lambda name: abs(scale.index(name) - scale.index(wanted)))


def _is_found(geometry: Geometry, label: str | None, technique: str | None) -> bool:
    try:
        generate(geometry, difficulty=label, technique=technique, rng=Random(0))
    except GenerationError:
        return False
    return True
