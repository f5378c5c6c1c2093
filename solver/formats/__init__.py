"""The one parser: boards as people type, paste and save them.

Text passes through `brackets` (lists become lines), `lines`, `titles`, `remarks` and `dashes` (rows
are told from the rest), `blocks` (rows are gathered into boards) and `grid` (each becomes a board).
Whatever goes wrong is a BoardError that gives the line and the cause.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from solver.errors import BoardError
from solver.formats.blocks import gather
from solver.formats.brackets import flatten
from solver.formats.dashes import mark_rules
from solver.formats.encoding import decode, plain
from solver.formats.grid import read_block
from solver.formats.keys import find_key
from solver.formats.lines import Kind, classify
from solver.formats.objects import has_objects, read_objects
from solver.formats.remarks import keep_rows_with_remarks
from solver.formats.rows import Reading, on_line, quoted, read_rows, with_shapes
from solver.formats.titles import mark_titles

__all__ = ["MAX_BOARDS", "MAX_CHARACTERS", "Reading", "decode", "read", "read_one"]

MAX_CHARACTERS = 1_000_000
MAX_BOARDS = 10_000
MAX_LINES = 120_000
MAX_LINES_FOR_ONE = 2_000

_OWN_TEXT = re.compile(r"[bw_]++(?:/[bw_]++)++")
_LINE_PREFIX = re.compile(r"^Line [0-9]+: ")


def read(
    text: str, *, black: str | None = None, wrap: bool = False, scale: int = 1
) -> list[Reading]:
    """Every board in the text, of which there is at least one. `scale` multiplies the limits."""
    _require_length(text, MAX_CHARACTERS * scale)
    most = MAX_BOARDS * scale
    readings = list(islice(_readings(text, black, wrap, MAX_LINES * scale), most + 1))
    if len(readings) > most:
        raise BoardError(f"The input holds more than {most:,} boards. Split it up.")
    return readings


def read_one(text: str, *, black: str | None = None, wrap: bool = False) -> Reading:
    _require_length(text, MAX_CHARACTERS)
    first, *others = islice(_readings(text, black, wrap, MAX_LINES_FOR_ONE), 2)
    if others:
        raise BoardError("The input holds more than one board. Give one at a time.")
    return first


def _require_length(text: str, most: int) -> None:
    if len(text) > most:
        raise BoardError(f"The input is longer than the limit of {most:,} characters.")


def _readings(text: str, black: str | None, wrap: bool, most_lines: int) -> Iterator[Reading]:
    if black is not None:
        black = plain(black).strip() or None
    text = plain(text)
    if not has_objects(text):
        yield from _read_text(text, black, wrap, most_lines)
        return
    found = False
    for described in read_objects(text):
        try:
            inner = plain(described.board)
            first, *others = _read_text(
                inner, black or described.black, wrap or described.wrap, MAX_LINES_FOR_ONE
            )
            if others:
                raise BoardError("This object holds more than one board.")
            if described.shapes is not None:
                first = first._replace(geometry=with_shapes(first.geometry, described.shapes))
        except BoardError as error:
            raise on_line(described.number, _LINE_PREFIX.sub("", str(error))) from None
        found = True
        yield first
    if not found:
        raise BoardError("There is no board in the input.")


def _read_text(text: str, black: str | None, wrap: bool, most_lines: int) -> Iterator[Reading]:
    if black is None and _OWN_TEXT.fullmatch(text):
        # A short cut for the commonest input. The long way round explains any fault.
        with suppress(BoardError):
            yield Reading(*read_rows(text.split("/"), wrap=wrap))
            return
    if (position := text.find("\0")) >= 0:
        raise on_line(
            text.count("\n", 0, position) + 1, "It holds a NUL character, so is not text."
        )
    texts = text.rstrip().splitlines()
    if len(texts) > most_lines:
        raise BoardError(f"The input is longer than the limit of {most_lines:,} lines.")
    lines = classify(flatten(texts, most_lines), most_lines, wrap=wrap)
    mark_titles(lines)
    keep_rows_with_remarks(lines)
    mark_rules(lines)
    blocks = gather(lines)
    if not blocks:
        expected = "Write rows of two symbols, such as wbbb/wbbw/bbww/wwbb."
        for line in lines:
            if line.kind not in (Kind.GAP, Kind.END):
                raise on_line(line.number, f"{quoted(line.text)} is not a board. {expected}")
        raise BoardError(f"There is no board in the input. {expected}")
    key = find_key(line.text for line in lines if line.kind in (Kind.TITLE, Kind.COMMENT))
    for block in blocks:
        yield from block.readings or [read_block(block, black=black, key=key, wrap=wrap)]
