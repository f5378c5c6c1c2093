"""Grids of symbols, as people type, paste and save them.

Text passes through `brackets` (lists become lines), `lines`, `titles`, `remarks` and `dashes` (rows
are told from the rest), `blocks` (rows are gathered into boards) and `grid` (each becomes a board).
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from solver.errors import BoardError
from solver.formats.blocks import gather
from solver.formats.brackets import flatten
from solver.formats.dashes import mark_rules
from solver.formats.encoding import plain
from solver.formats.grid import read_block
from solver.formats.keys import find_key
from solver.formats.lines import Kind, classify
from solver.formats.remarks import keep_rows_with_remarks
from solver.formats.rows import Reading, on_line, quoted, read_rows
from solver.formats.titles import mark_titles
from solver.wording import Grouped, joined, ngettext
from solver.wording import gettext as _

_OWN_TEXT = re.compile(r"[bw_]++(?:/[bw_]++)++")


def read_grids(text: str, black: str | None, wrap: bool, most_lines: int) -> Iterator[Reading]:
    text, black = plain(text), plain(black or "").strip() or None
    if black is None and _OWN_TEXT.fullmatch(text):
        # A short cut for the commonest input. The long way round explains any fault.
        with suppress(BoardError):
            yield Reading(*read_rows(text.split("/"), wrap=wrap))
            return
    refuse_nul(text)
    texts = text.rstrip().splitlines()
    if len(texts) > most_lines:
        raise BoardError(
            ngettext(
                "The input is longer than the limit of %(count)s line.",
                "The input is longer than the limit of %(count)s lines.",
                Grouped(most_lines),
            )
        )
    lines = classify(flatten(texts, most_lines), most_lines, wrap=wrap)
    mark_titles(lines)
    keep_rows_with_remarks(lines)
    mark_rules(lines)
    blocks = gather(lines)
    if not blocks:
        expected = _("Write rows of two symbols, such as wbbb/wbbw/bbww/wwbb.")
        for line in lines:
            if line.kind not in (Kind.GAP, Kind.END):
                problem = _("%(text)s is not a board.") % {"text": quoted(line.text)}
                raise on_line(line.number, joined(problem, expected))
        raise BoardError(joined(_("There is no board in the input."), expected))
    key = find_key(line.text for line in lines if line.kind in (Kind.TITLE, Kind.COMMENT))
    for block in blocks:
        yield from block.readings or [read_block(block, black=black, key=key, wrap=wrap)]


def refuse_nul(text: str) -> None:
    if (position := text.find("\0")) >= 0:
        problem = _("It holds a NUL character. Remove it, or name the file's encoding.")
        raise on_line(text.count("\n", 0, position) + 1, problem)
