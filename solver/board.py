from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver import formats
from solver.errors import BoardError
from solver.formats.rows import read_rows, spell
from solver.geometry import Geometry, cells_of


@dataclass(frozen=True, slots=True)
class Board:
    """An immutable position: a geometry, and the set of its tokens that are black."""

    geometry: Geometry
    black: int = 0

    def __post_init__(self) -> None:
        if self.black & ~self.geometry.tokens:
            raise BoardError(f"A black cell is not a token of this {self.geometry} board.")

    @classmethod
    def parse(cls, text: str, *, black: str | None = None, wrap: bool = False) -> "Board":
        """Read the one board in `text`, however it is spelled. `black` names the black symbol."""
        reading = formats.read_one(text, black=black, wrap=wrap)
        return cls(reading.geometry, reading.black)

    @classmethod
    def parse_all(cls, text: str, *, black: str | None = None, wrap: bool = False) -> list["Board"]:
        """Read every board in `text`. There is at least one."""
        readings = formats.read(text, black=black, wrap=wrap)
        return [cls(reading.geometry, reading.black) for reading in readings]

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        *,
        wrap: bool = False,
        shapes: Sequence[Sequence[int]] | None = None,
    ) -> "Board":
        """The inverse of `as_json`: rows of b, w and _, read strictly."""
        return cls(*read_rows(rows, wrap=wrap, shapes=shapes))

    @property
    def width(self) -> int:
        return self.geometry.width

    @property
    def height(self) -> int:
        return self.geometry.height

    @property
    def wrap(self) -> bool:
        return self.geometry.wrap

    @property
    def shapes(self) -> list[list[int]] | None:
        """The cells that each press turns, or None for the usual cross."""
        shapes = self.geometry.shapes
        return None if shapes is None else [list(cells_of(shape)) for shape in shapes]

    @property
    def is_solved(self) -> bool:
        return self.black == 0

    @property
    def rows(self) -> tuple[str, ...]:
        return spell(self.geometry, self.black)

    def __str__(self) -> str:
        return "/".join(self.rows)

    def as_json(self) -> dict[str, Any]:
        described: dict[str, Any] = {"board": list(self.rows), "wrap": self.wrap}
        if self.geometry.shapes is not None:
            described["shapes"] = self.shapes
        return described

    def press(self, *cells: int) -> "Board":
        geometry = self.geometry
        black, flips = self.black, geometry.flips
        for cell in cells:
            if not geometry.has_token(cell):
                raise BoardError(
                    f"Cell {cell} is not a token of this {self.width}×{self.height} board."
                )
            black ^= flips[cell]
        return Board(geometry, black)

    def inverted(self) -> "Board":
        """Black and white swapped."""
        return Board(self.geometry, self.black ^ self.geometry.tokens)
