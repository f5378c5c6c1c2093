"""One cell, or one JSON value, as what its column means."""

import json
import re
import unicodedata
from typing import Any

from puzzles.desk.transfer.files.records import ValueProblem, WithReading, shortened
from solver import Board, BoardError, formats

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "wrap", "wrapped"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off"}
# Terminal colours, control characters, and marks that reorder the text after them.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def read_board(
    value: Any, shapes: Any, *, black: str | None, wrap: bool
) -> tuple[Board, tuple[str, ...]]:
    """The board, and the parser's notes on whatever it had to assume."""
    if is_blank(value):
        raise ValueProblem("It has no board.")
    if not isinstance(value, str | list | WithReading):
        raise ValueProblem(f"A board is text or a list of rows, not {shortened(value)}.")
    try:
        value = {"board": value} if isinstance(value, list) else value
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        reading = formats.read_one(text, black=black, wrap=wrap)
        board = Board(reading.geometry, reading.black)
        if not is_blank(shapes):
            board = Board.from_rows(board.rows, wrap=board.wrap, shapes=_shapes(shapes))
    except BoardError as error:
        # The parser's lines and rows are the board's own, not the file's.
        raise ValueProblem(f"In the board: {str(error).removeprefix('Line 1: ')}") from None
    return board, reading.notes


def read_wrap(value: Any) -> bool:
    word = unicodedata.normalize("NFKC", str(value)).casefold().strip(" .")
    if word not in _YES | _NO:
        raise ValueProblem(f"Wrap is yes or no, not {shortened(value)}.")
    return word in _YES


def read_text(value: Any, column: str, max_length: int) -> str:
    """One tidy line."""
    if is_blank(value):
        return ""
    if isinstance(value, bool | list | dict) or _SURROGATE.search(str(value)):
        raise ValueProblem(f"The {column} must be text, not {shortened(value)}.")
    text = " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", str(value))).split())
    if len(text) > max_length:
        raise ValueProblem(f"The {column} has {len(text):,} characters; the most is {max_length}.")
    return text


def read_par(value: Any) -> int | None:
    """Only ever compared with the true par, so one that makes no sense is passed over."""
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() and 0 <= number < 1000 else None


def _shapes(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueProblem(
            f"Flip shapes are lists of cells, such as [[0,1],[1,3]], not {shortened(value)}."
        ) from None
