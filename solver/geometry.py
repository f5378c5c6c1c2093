"""A board without its colours: which cells exist, and what pressing each one turns.

A set of cells is an int whose bit `row * width + column` stands for that cell.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from itertools import compress
from typing import TypeVar

from solver.errors import BoardError
from solver.wording import gettext as _
from solver.wording import ngettext

MAX_SIDE = 32
SMALL_SIZE = 128
CACHED_SMALL, CACHED_LARGE = 128, 8
CROSS = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))

_CELLS = tuple(range(MAX_SIDE * MAX_SIDE))
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")

T = TypeVar("T")


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def flags_of(mask: int) -> bytes:
    """One byte for each cell up to the mask's last: 1 if the mask holds it, else 0."""
    return bin(mask)[:1:-1].encode().translate(_DIGIT_VALUES)


def cells_of(mask: int) -> tuple[int, ...]:
    return tuple(compress(_CELLS, flags_of(mask)))


def require_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        size = f"{width}×{height}"
        raise BoardError(
            ngettext(
                "A board is 1 to %(count)s cell a side, not %(size)s.",
                "A board is 1 to %(count)s cells a side, not %(size)s.",
                MAX_SIDE,
                size=size,
            )
        )


@dataclass(frozen=True, slots=True)
class Geometry:
    width: int
    height: int
    holes: int = 0
    wrap: bool = False
    shapes: tuple[int, ...] | None = None
    """What each cell's press turns, where that is not the usual cross."""

    size: int = field(init=False, repr=False, compare=False)
    tokens: int = field(init=False, repr=False, compare=False)
    """The cells that are not holes."""
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        require_size(self.width, self.height)
        size = self.width * self.height
        if self.holes >> size:
            raise BoardError(f"A hole lies outside the {self.width}×{self.height} board.")
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "tokens", ((1 << size) - 1) ^ self.holes)
        if not self.tokens:
            raise BoardError(_("A board needs at least one token, and this one is all holes."))
        if self.shapes is not None:
            if len(self.shapes) != size or any(shape >> size for shape in self.shapes):
                raise BoardError(f"Flip shapes must list cells of the board for all {size} cells.")
            # One spelling for each geometry, so that equal games compare and hash equal.
            shapes = _without_holes(self, self.shapes)
            object.__setattr__(self, "shapes", None if shapes == _crosses(self) else shapes)
        identity = (self.width, self.height, self.holes, self.wrap, self.shapes or ())
        object.__setattr__(self, "_hash", hash(identity))

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        return f"{'wrapped ' if self.wrap else ''}{self.width}×{self.height}"

    @property
    def flips(self) -> tuple[int, ...]:
        """For each cell, the tokens that pressing it turns; none for a hole."""
        return self.shapes or _cached_crosses(self)

    def has_token(self, cell: int) -> bool:
        return 0 <= cell < self.size and not self.holes >> cell & 1

    def position(self, cell: int) -> tuple[int, int]:
        """A cell as people read it: (column, row), from 1."""
        row, column = divmod(cell, self.width)
        return column + 1, row + 1


def per_geometry(compute: Callable[[Geometry], T]) -> Callable[[Geometry], T]:
    """A bounded cache. A large geometry's tables can take megabytes, so few of those are kept."""
    small, large = lru_cache(CACHED_SMALL)(compute), lru_cache(CACHED_LARGE)(compute)

    @wraps(compute)
    def cached(geometry: Geometry) -> T:
        return small(geometry) if geometry.size <= SMALL_SIZE else large(geometry)

    return cached


def stamp(geometry: Geometry, offsets: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    """For each cell, the tokens that lie at these (down, right) offsets from it."""
    shapes = [_reach(geometry, cell, offsets) for cell in range(geometry.size)]
    return _without_holes(geometry, shapes)


def _crosses(geometry: Geometry) -> tuple[int, ...]:
    return stamp(geometry, CROSS)


_cached_crosses = per_geometry(_crosses)


def _without_holes(geometry: Geometry, shapes: Iterable[int]) -> tuple[int, ...]:
    tokens = geometry.tokens
    return tuple(shape & tokens if tokens >> cell & 1 else 0 for cell, shape in enumerate(shapes))


def _reach(geometry: Geometry, cell: int, offsets: Sequence[tuple[int, int]]) -> int:
    width, height = geometry.width, geometry.height
    row, column = divmod(cell, width)
    reached = 0
    for down, right in offsets:
        y, x = row + down, column + right
        if geometry.wrap or (0 <= y < height and 0 <= x < width):
            # OR, not XOR: on a narrow wrapped board a cell reached twice turns once.
            reached |= 1 << (y % height * width + x % width)
    return reached
