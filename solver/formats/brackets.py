"""Lists as JSON, Python, numpy, MATLAB and Mathematica print them, laid out again as lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isqrt
from typing import NamedTuple

from solver.formats.cells import MAX_LINE, split_line, without_comment
from solver.formats.rows import on_line, quoted
from solver.wording import gettext as _

_MAX_DEPTH = 6
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BRACKET = re.compile(r"([\[\](){}])")
# An optional `name =` or `name:`, an optional `np.array`, then a bracket.
_OPENING = re.compile(
    r"\s*+(?:(?:-|>>>) )?(?:\w[^({=:]{0,40}+[=:]\s*+)?"
    r"(?:[\w.]{0,20}(?:rray|tensor|atrix))?[\[({]"
)
_FILLER = re.compile(r"dtype\s?=\s?[\w.'<]++|np\.\w++|array|[\s,;]++")
_SCALAR = re.compile(r"np\.(?:\w{1,9}\(([\w.'-]{1,9})\)|(True|False)_)")
# Whole strings are matched, so that a `b` inside one is not taken for the next one's prefix.
_STRING = re.compile(r"""(?:\b[bru])?('[^']*+'|"[^"]*+")""")
_R_LABEL = re.compile(r"^ *+\[([0-9]{1,2}),\](?= ++[^\s\[])|\[,([0-9]{1,2})\]")


class Piece(NamedTuple):
    """A line of the input, or as much of a list as belongs on one."""

    number: int
    text: str
    nested: bool = False
    """It is a row of a list of rows, so its shape is not in doubt."""


END_OF_BOARD = "\0"


@dataclass
class _List:
    number: int
    closer: str
    pieces: list[Piece] = field(default_factory=list)
    lists: list["_List"] = field(default_factory=list)


def flatten(lines: list[str], most_lists: int) -> Iterator[Piece]:
    open_lists: list[_List] = []
    for number, line in enumerate(lines, 1):
        if "np." in line:
            line = _SCALAR.sub(r"\1\2", line)
        if "'" in line or '"' in line:
            line = _STRING.sub(r"\1", line)
        if not open_lists:
            if "[," in line or ",]" in line:
                line = _R_LABEL.sub(r"\1\2", line)
            opening = _OPENING.match(line)
            if opening is None:
                yield Piece(number, line)
                continue
            line = line[opening.end() - 1 :]
        line = without_comment(line)
        most_lists -= sum(map(line.count, _CLOSERS))
        if most_lists < 0:
            raise on_line(number, _("There are too many brackets here for a board."))
        closed: list[_List] = []
        for text in _BRACKET.split(line):
            if text in _CLOSERS:
                open_lists.append(_List(number, _CLOSERS[text]))
                if len(open_lists) > _MAX_DEPTH:
                    raise on_line(number, _("The brackets are nested too deeply for a board."))
            elif text in _CLOSERS.values():
                if not open_lists or text != open_lists[-1].closer:
                    raise on_line(
                        number,
                        _("The bracket %(bracket)s closes nothing that is open.")
                        % {"bracket": repr(text)},
                    )
                inner = open_lists.pop()
                (open_lists[-1].lists if open_lists else closed).append(inner)
            elif _FILLER.sub("", text):
                if open_lists:
                    open_lists[-1].pieces.append(Piece(number, text))
                else:
                    closed.append(_List(number, "", [Piece(number, text)]))
        if len(closed) > 1 and all(map(_is_one_cell, closed)):
            cells = (box.pieces[0].text if box.pieces else "" for box in closed)
            yield Piece(number, ",".join(cells))
        else:
            for outer in closed:
                yield from _lay_out(outer, nested=False)
    if open_lists:
        raise on_line(
            open_lists[-1].number,
            _("A bracket is never closed by %(bracket)s.")
            % {"bracket": repr(open_lists[-1].closer)},
        )


def _is_one_cell(box: _List) -> bool:
    """As in `[x][.][x]`."""
    return not box.lists and sum(len(piece.text.strip()) for piece in box.pieces) <= 1


def _lay_out(outer: _List, *, nested: bool) -> Iterator[Piece]:
    if not outer.lists:
        yield from _innermost(outer, nested=nested)
        return
    if outer.pieces:
        stray = outer.pieces[0]
        raise on_line(
            stray.number,
            _("%(text)s stands outside the rows.") % {"text": quoted(stray.text.strip(" ,"))},
        )
    # The round brackets of array([...]) or ([...]) add no level.
    is_call = outer.closer == ")" and len(outer.lists) == 1 and outer.lists[0].closer != ")"
    if is_call and nested:
        yield from _lay_out(outer.lists[0], nested=True)
        return
    yield Piece(outer.number, END_OF_BOARD)
    for inner in outer.lists:
        yield from _lay_out(inner, nested=nested or not is_call)
    yield Piece(outer.number, END_OF_BOARD)


def _innermost(inner: _List, *, nested: bool) -> Iterator[Piece]:
    """One row, a flat list of cells or a list of rows as strings, on one line or several."""
    if not inner.pieces:
        if nested:
            raise on_line(inner.number, _("A row is an empty list."))
        return
    joined = " ".join(piece.text.strip() for piece in inner.pieces)
    if "/" in joined:
        for number, text, _inside in inner.pieces:
            yield from (Piece(number, board) for board in re.split(r"""["'],\s*["']""", text))
        return
    if len(joined) > MAX_LINE:
        yield Piece(inner.number, joined, nested)
        return
    lines = [split_line(piece.text) for piece in inner.pieces]
    widths = [len(row) for rows in lines for row in rows]
    is_grid = len(lines) > 1 and max(widths, default=0) > 1
    if is_grid and '"' not in joined and "'" not in joined and ";" not in joined:
        is_wrapped_list = len(set(widths)) > 1 and isqrt(sum(widths)) ** 2 == sum(widths)
        is_grid = not nested and not is_wrapped_list
    if is_grid and len(widths) == len(lines):
        yield Piece(inner.number, END_OF_BOARD)
        yield from (piece._replace(nested=True) for piece in inner.pieces)
        yield Piece(inner.number, END_OF_BOARD)
    else:
        yield Piece(inner.pieces[0].number, joined, nested)
