"""Game IDs of Flip, from Simon Tatham's Portable Puzzle Collection: `WxH:MATRIX,GRID` in hex."""

import re
from urllib.parse import unquote

from solver.errors import BoardError
from solver.formats.rows import Reading
from solver.geometry import Geometry, require_size
from solver.wording import Grouped, ngettext
from solver.wording import gettext as _

_GAME_ID = re.compile(r"(?<!\w)([0-9]{1,9})x([0-9]{1,9})[cr]?:(\w+)(?:, ?(\w*))?(?![\w/,])", re.I)
_SEED = re.compile(r"(?<!\w)[0-9]{1,9}x[0-9]{1,9}[cr]?#\w", re.I)
_MOST_ON_A_LINE = 1000
_NOT_HEX = re.compile(r"[^0-9a-fA-F]")


def read_game_ids(line: str, *, wrap: bool) -> list[Reading]:
    """The game IDs on a line, bare or in a link."""
    if "%" in line:
        line = unquote(line)
    if _SEED.search(line):
        raise BoardError(
            _(
                "This is a random seed for Flip's generator, not a board. Paste the game ID "
                "instead: it has a colon after the size."
            )
        )
    found = _GAME_ID.findall(line)
    if len(found) > _MOST_ON_A_LINE:
        raise BoardError(
            ngettext(
                "There is over %(count)s game ID here. Put one on each line.",
                "There are over %(count)s game IDs here. Put one on each line.",
                Grouped(_MOST_ON_A_LINE),
            )
        )
    return [
        _read(int(width), int(height), matrix, grid, wrap) for width, height, matrix, grid in found
    ]


def _read(width: int, height: int, matrix: str, grid: str, wrap: bool) -> Reading:
    require_size(width, height)
    size = width * height
    bits = _bits(matrix, size * size, "matrix")
    shapes = tuple(int(bits[start : start + size][::-1], 2) for start in range(0, len(bits), size))
    black = int(_bits(grid, size, "grid")[::-1], 2)
    geometry = Geometry(width, height, shapes=shapes)
    wrapped = Geometry(width, height, wrap=True)
    if geometry.shapes is None:
        return Reading(wrapped if wrap else geometry, black)
    if shapes == wrapped.flips:
        return Reading(wrapped, black)
    if wrap:
        raise BoardError(
            _("This game ID has flip shapes of its own, so its edges cannot be wrapped.")
        )
    return Reading(geometry, black)


def _bits(digits: str, count: int, name: str) -> str:
    if stray := _NOT_HEX.search(digits):
        # Translators: part is "matrix" or "grid", as the game Flip names them.
        problem = _("The game ID's %(part)s holds %(symbol)s, which is not a hex digit.")
        raise BoardError(problem % {"part": name, "symbol": repr(stray[0])})
    needed = -(-count // 4)
    if len(digits) != needed:
        raise BoardError(
            ngettext(
                "The game ID's %(part)s has %(count)s hex digit, but its size needs %(needed)s.",
                "The game ID's %(part)s has %(count)s hex digits, but its size needs %(needed)s.",
                len(digits),
                part=name,
                needed=needed,
            )
        )
    return f"{int(digits, 16):0{4 * needed}b}"[:count]
