"""A board's own text: rows of b, w and _. Everything else is translated into this."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solver.errors import BoardError
from solver.geometry import Geometry, cells_of, mask_of, require_size
from solver.wording import Message, ngettext
from solver.wording import gettext as _

_STRAY = re.compile(r"[^bw_]")
_BLACK_BITS = str.maketrans("bw_", "100")
_HOLE_BITS = str.maketrans("bw_", "001")
_LETTERS = str.maketrans("10", "bw")
# Translators: a line of pasted text, then a sentence about what is wrong with it.
_AT_LINE = _("Line %(number)s: %(problem)s")

_geometry = lru_cache(maxsize=256)(Geometry)


class Reading(NamedTuple):
    """A board found in some text."""

    geometry: Geometry
    black: int
    notes: tuple[str, ...] = ()
    """Sentences that say what was guessed or skipped."""

    def noting(self, note: str) -> "Reading":
        return self._replace(notes=(*self.notes, note))


def quoted(text: object, most: int = 30) -> str:
    """Someone's text or value, made short and printable for a message."""
    text = str(text)
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def at_line(number: int, problem: object) -> Message:
    return _AT_LINE % {"number": number, "problem": str(problem)}


def without_line(problem: str) -> str:
    if isinstance(problem, Message) and problem.template == _AT_LINE:
        return str(problem.values["problem"])
    return problem


def on_line(number: int, problem: object) -> BoardError:
    return BoardError(at_line(number, problem))


def at_cell(row: int, column: int, problem: str) -> Message:
    return _("Row %(row)s, column %(column)s: %(problem)s") % {
        "row": row + 1,
        "column": column + 1,
        "problem": problem,
    }


def ragged_row(widths: Sequence[int]) -> tuple[int, str] | None:
    """The index of the first row whose length is not the usual one, and a sentence about it."""
    if len(set(widths)) <= 1:
        return None
    usual = Counter(widths).most_common(1)[0][0]
    index = next(index for index, width in enumerate(widths) if width != usual)
    return index, ngettext(
        "Row %(row)s has %(count)s cell, but row %(other)s has %(usual)s.",
        "Row %(row)s has %(count)s cells, but row %(other)s has %(usual)s.",
        widths[index],
        row=index + 1,
        other=widths.index(usual) + 1,
        usual=usual,
    )


def read_rows(
    rows: Sequence[str], *, wrap: bool = False, shapes: object = None
) -> tuple[Geometry, int]:
    if isinstance(rows, str):
        raise BoardError("Rows come as a list of strings. Use Board.parse for one string.")
    if ragged := ragged_row([len(row) for row in rows]):
        raise BoardError(ragged[1])
    width, height = len(rows[0]) if rows else 0, len(rows)
    require_size(width, height)
    symbols = "".join(rows)
    if stray := _STRAY.search(symbols):
        row, column = divmod(stray.start(), width)
        raise BoardError(
            at_cell(row, column, _("%(symbol)s is not b, w or _.") % {"symbol": repr(stray[0])})
        )
    backwards = symbols[::-1]
    holes = int(backwards.translate(_HOLE_BITS), 2) if "_" in symbols else 0
    geometry = _geometry(width, height, holes, bool(wrap))
    if shapes is not None:
        geometry = with_shapes(geometry, shapes)
    return geometry, int(backwards.translate(_BLACK_BITS), 2)


def with_shapes(geometry: Geometry, shapes: object) -> Geometry:
    """`shapes` may come straight from JSON, so nothing about it is taken on trust."""
    size = geometry.size
    if not isinstance(shapes, list | tuple) or len(shapes) != size:
        raise BoardError(
            ngettext(
                "Flip patterns must be %(count)s list of cells, one for each cell.",
                "Flip patterns must be %(count)s lists of cells, one for each cell.",
                size,
            )
        )
    for cell, shape in enumerate(shapes):
        if not isinstance(shape, list | tuple) or not all(
            type(turned) is int and 0 <= turned < size for turned in shape
        ):
            raise BoardError(
                _("The flip shape of cell %(cell)s must list cells from 0 to %(last)s.")
                % {"cell": cell, "last": size - 1}
            )
    masks = tuple(mask_of(shape) for shape in shapes)
    return Geometry(geometry.width, geometry.height, geometry.holes, geometry.wrap, masks)


def spell(geometry: Geometry, black: int) -> tuple[str, ...]:
    width, size = geometry.width, geometry.size
    symbols = f"{black:0{size}b}"[::-1].translate(_LETTERS)
    if geometry.holes:
        letters = list(symbols)
        for hole in cells_of(geometry.holes):
            letters[hole] = "_"
        symbols = "".join(letters)
    return tuple([symbols[start : start + width] for start in range(0, size, width)])
