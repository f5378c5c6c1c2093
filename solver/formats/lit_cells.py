"""A JSON object that gives a board as its size and a list of the cells that are lit."""

import re
from typing import Any

from solver.formats.records import ValueProblem, shortened
from solver.geometry import MAX_SIDE

NOTE = "The lit cells were counted from 0, row by row."

_HEIGHT = ("rows", "height", "size")
_WIDTH = ("columns", "cols", "width", "size")
_CELLS = ("on", "lit")
_WHOLE = re.compile(r"([0-9]{1,4})(?:\.0+)?")
KEYS = {*_HEIGHT, *_WIDTH, *_CELLS}


def board_of(fields: dict[str, Any]) -> str | None:
    """The board's own text, or None if the object is not of this kind."""
    found = [[fields[key] for key in keys if key in fields] for keys in (_HEIGHT, _WIDTH, _CELLS)]
    if not all(found) or isinstance(found[0][0], list) or not isinstance(found[2][0], list):
        return None
    height, width = (
        _whole(given[0], range(1, MAX_SIDE + 1), f"A board has 1 to {MAX_SIDE} rows and columns")
        for given in found[:2]
    )
    tokens = ["w"] * (height * width)
    rule = f"Lit cells are numbered row by row from 0 to {len(tokens) - 1}"
    for given in found[2][0]:
        if tokens[cell := _whole(given, range(len(tokens)), rule)] == "b":
            raise ValueProblem(f"Cell {cell} is listed twice. List the number of each lit cell.")
        tokens[cell] = "b"
    rows = ("".join(tokens[start : start + width]) for start in range(0, len(tokens), width))
    return "/".join(rows)


def _whole(value: Any, allowed: range, rule: str) -> int:
    digits = _WHOLE.fullmatch(str(value)) if isinstance(value, str | int | float) else None
    if not digits or int(digits[1]) not in allowed:
        raise ValueProblem(f"{rule}, not {shortened(value)}.")
    return int(digits[1])
