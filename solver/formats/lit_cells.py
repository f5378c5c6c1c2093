"""A JSON object that gives a board as its size and a list of the cells that are lit."""

from typing import Any

from solver.formats.records import ValueProblem, shortened
from solver.geometry import MAX_SIDE

NOTE = "The lit cells were counted from 0, row by row."

_HEIGHT = ("rows", "height", "size")
_WIDTH = ("columns", "cols", "width", "size")
_CELLS = ("on", "lit")
KEYS = {*_HEIGHT, *_WIDTH, *_CELLS}


def board_of(fields: dict[str, Any]) -> str | None:
    """The board's own text, or None if the object is not of this kind."""
    height, width, cells = (
        next((fields[key] for key in keys if key in fields), None)
        for keys in (_HEIGHT, _WIDTH, _CELLS)
    )
    if not (type(height) is int and type(width) is int and isinstance(cells, list)):
        return None
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise ValueProblem(f"A board has 1 to {MAX_SIDE} rows and columns.")
    tokens = ["w"] * (height * width)
    for cell in cells:
        if type(cell) is not int or not 0 <= cell < len(tokens):
            raise ValueProblem(
                f"Lit cells are numbered from 0 to {len(tokens) - 1}, row by row, "
                f"and {shortened(cell)} is not one of them."
            )
        if tokens[cell] == "b":
            raise ValueProblem(f"Cell {cell} is listed twice. List the number of each lit cell.")
        tokens[cell] = "b"
    rows = ("".join(tokens[start : start + width]) for start in range(0, len(tokens), width))
    return "/".join(rows)
