"""A JSON object that gives a board as its size and a list of the cells that are lit."""

import re
from typing import Any

from solver.formats.records import ValueProblem, shortened
from solver.geometry import MAX_SIDE
from solver.wording import gettext as _

NOTE = _("The lit cells were counted from 0, row by row.")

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
    rule = _("A board has 1 to %(last)s rows and columns, not %(value)s.")
    height, width = (_whole(given[0], range(1, MAX_SIDE + 1), rule) for given in found[:2])
    tokens = ["w"] * (height * width)
    rule = _("Lit cells are numbered row by row from 0 to %(last)s, not %(value)s.")
    for given in found[2][0]:
        if tokens[cell := _whole(given, range(len(tokens)), rule)] == "b":
            raise ValueProblem(
                _("Cell %(cell)s is listed twice. List the number of each lit cell.")
                % {"cell": cell}
            )
        tokens[cell] = "b"
    rows = ("".join(tokens[start : start + width]) for start in range(0, len(tokens), width))
    return "/".join(rows)


def _whole(value: Any, allowed: range, rule: str) -> int:
    digits = _WHOLE.fullmatch(str(value)) if isinstance(value, str | int | float) else None
    if not digits or int(digits[1]) not in allowed:
        raise ValueProblem(rule % {"last": allowed[-1], "value": shortened(value)})
    return int(digits[1])
