"""Refusing boards that stand side by side, which would read as one wide board or one to a line."""

import re
from collections import Counter
from collections.abc import Sequence

from solver.errors import BoardError
from solver.formats.cells import without_comment
from solver.formats.lines import Line
from solver.formats.rows import on_line
from solver.wording import gettext as _

_GAP = re.compile(r"[\s,;|│┃║¦\"'`]++")
_DIVIDER = re.compile(r"  |[\t|│┃║¦]")


def check_boards_on_lines(run: Sequence[Line]) -> None:
    """Touching lines that each hold several rows: a board to a line, or a row of each board?"""
    if len(run) < 2 or any(len(line.rows) < 2 or line.nested for line in run):
        return
    first = run[0]
    if len({(len(line.rows), line.width) for line in run}) > 1 or any(
        mark in first.text for mark in "/\\\"';"
    ):
        return
    gaps = _gaps(first)
    is_divided = any(map(_DIVIDER.search, gaps))
    are_squares = len(run) == first.width
    if len(first.rows) != first.width:
        if is_divided or (are_squares and "," not in first.text):
            raise _refusal(first)
    elif are_squares:
        if any(len(gap) > 1 and _DIVIDER.search(gap) for gap in gaps):
            raise _refusal(first)
        first.note = _("Each line was read as a whole board, not as a row of boards side by side.")


def check_grid(lines: Sequence[Line], width: int) -> list[str]:
    """Notes on rows that are all parted at the same place. Only a square may be grouped so."""
    if len(lines) < 2 or any(line.nested for line in lines):
        return []
    on_each_line = Counter(line.number for line in lines)
    lengths = [len(cell) for line in lines for cell in line.symbols] or [1]
    padding = max(lengths) - min(lengths)
    is_parted = set.intersection(*(_partings(line, padding) for line in lines))
    if not is_parted and not (len(on_each_line) > 1 and min(on_each_line.values()) > 1):
        return []
    if len(lines) != width:
        raise _refusal(lines[0])
    return [_("The groups on each line were read as one board, not as boards side by side.")]


def _partings(line: Line, padding: int) -> set[int]:
    """Where a gap is wider than those on either side of it, or of another kind."""
    gaps = _gaps(line)[1 - line.width :]
    return {
        place
        for place, (left, gap, right) in enumerate(zip(gaps, gaps[1:], gaps[2:], strict=False))
        if len(gap) > max(len(left), len(right)) + padding
        or (left.strip(" ") == right.strip(" ") != gap.strip(" ") and len(gap) >= len(left))
    }


def _gaps(line: Line) -> list[str]:
    text = without_comment(line.text)
    return [gap[0] for gap in _GAP.finditer(text) if gap.start() > 0 and gap.end() < len(text)]


def _refusal(line: Line) -> BoardError:
    return on_line(
        line.number,
        _(
            "This looks like boards side by side. Put each below the last, with a blank "
            "line between, or write a board to a line with / between its rows."
        ),
    )
