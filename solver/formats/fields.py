"""The values of a record that make up its board, from JSON or from a table's cells."""

import json
import re
import unicodedata
from difflib import get_close_matches
from typing import Any, NamedTuple

from solver.formats.records import Record, ValueProblem, WithReading, is_blank, shortened
from solver.formats.rows import Reading
from solver.shapes import SHAPES, with_shape
from solver.wording import gettext as _

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "wrap", "wrapped"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off"}
_SIDE = re.compile(r"([1-9][0-9]*)(?:\.0+)?")


class Described(NamedTuple):
    number: int
    board: str
    """The board's value, as text for the reader of grids."""
    wrap: bool
    shapes: object
    black: str | None


def describe(record: Record) -> Described:
    if record.problem:
        raise ValueProblem(record.problem)
    value, wrap = record.values.get("board"), record.values.get("wrap")
    fields = value if isinstance(value, WithReading) else {"board": value}
    try:
        return Described(
            record.number,
            _as_text(fields, is_printed="wrap" in record.values),
            not is_blank(wrap) and read_wrap(wrap),
            _shapes(record.values.get("shapes")),
            _black(fields),
        )
    except RecursionError:
        raise ValueProblem(_("One of its values is nested too deeply.")) from None


def read_wrap(value: Any) -> bool:
    word = _word(value)
    if word not in _YES | _NO:
        raise ValueProblem(
            _("Wrap is yes or no, true or false, not %(value)s.") % {"value": shortened(value)}
        )
    return word in _YES


def with_stated_shape(reading: Reading, value: Any, default: str | None = None) -> Reading:
    """`value` names a flip shape, unless it describes the board: `rectangle`, or numpy's size."""
    stated = _word(value) if isinstance(value, str) else ""
    if stated and stated not in SHAPES and not get_close_matches(stated, SHAPES):
        reading = reading.noting(
            _("%(value)s is not a flip shape, so was passed over.") % {"value": shortened(value)}
        )
        stated = ""
    if not (name := stated or default):
        return reading
    if name not in SHAPES:
        raise ValueProblem(
            _("The shape is one of %(names)s, not %(value)s.")
            % {"names": ", ".join(SHAPES), "value": shortened(name)}
        )
    geometry = with_shape(reading.geometry, name)
    if reading.geometry.shapes is None:
        if stated == "square":  # It could describe the board too.
            reading = reading.noting(_("The shape 'square' was read as what a press turns."))
        return reading._replace(geometry=geometry)
    if stated and reading.geometry != geometry:
        raise ValueProblem(
            _("Its shape is %(name)s, but it lists other flip shapes. Remove one.") % {"name": name}
        )
    return reading


def _word(value: Any) -> str:
    return unicodedata.normalize("NFKC", str(value)[:100]).casefold().strip(" .")


def _as_text(fields: dict[str, Any], *, is_printed: bool) -> str:
    """`is_printed`: it may be `Board.as_json`, where a list of single letters is a column."""
    board = fields["board"]
    if is_blank(board):
        raise ValueProblem(_("It has no board."))
    if not isinstance(board, str | list):
        raise ValueProblem(
            _("A board is text or a list of rows, not %(value)s.") % {"value": shortened(board)}
        )
    width, height = (_SIDE.fullmatch(_word(fields.get(name))) for name in ("width", "height"))
    size = f"{width[1]}x{height[1]}\n" if width and height else ""
    is_sized = size not in ("", "1x1\n")
    if isinstance(board, list):
        is_rows = all(isinstance(row, str) for row in board) and any(len(row) > 1 for row in board)
        is_column = is_printed and not is_sized and all(row in ("b", "w", "_") for row in board)
        board = "/".join(board) if is_rows or is_column else json.dumps(board, ensure_ascii=False)
    return size + board if is_sized else board


def _black(fields: dict[str, Any]) -> str | None:
    """A number or a word may as well be a count or a colour, unless the board is written in it."""
    symbol = fields.get("black")
    if isinstance(symbol, str) and len(symbol) == 1:
        return symbol
    is_written = isinstance(symbol, str | int) and str(symbol) in str(fields["board"])
    return str(symbol) if is_written else None


def _shapes(value: Any) -> object:
    if is_blank(value):
        return None
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueProblem(
            _(
                "Flip shapes are lists of cells, such as [[0,1],[1,3]], not %(value)s. "
                'The name of a shape goes under "shape".'
            )
            % {"value": shortened(value)}
        ) from None
