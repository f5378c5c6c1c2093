"""Gathering rows into boards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import isqrt

from solver.formats.beside import check_boards_on_lines
from solver.formats.cells import Row
from solver.formats.lines import Kind, Line, neighbours
from solver.formats.rows import Reading, on_line, quoted
from solver.wording import gettext as _
from solver.wording import ngettext

_YEAR_OR_LATER = 1000


@dataclass
class Block:
    """What should be one board."""

    lines: list[Line] = field(default_factory=list)
    size: Line | None = None
    number: Line | None = None
    """A lone figure above it: a count of boards, a side or a serial number."""
    notes: list[str] = field(default_factory=list)
    after_gap: bool = False
    """Only blank lines, borders or a comment part it from the block before."""
    readings: Sequence[Reading] = ()

    @property
    def rows(self) -> list[Row]:
        return [row for line in self.lines for row in line.rows]

    @property
    def is_grid(self) -> bool:
        """Written a row to a line."""
        return bool(self.lines) and all(len(line.rows) == 1 for line in self.lines)


def gather(lines: list[Line]) -> list[Block]:
    blocks = list(_blocks(lines))
    if not blocks:
        return []
    stated = blocks[0].number.figures[0] if blocks[0].number else None
    if stated != len(blocks):
        blocks = list(_rejoined(blocks))
    if len(blocks) == 1 and stated:
        blocks = _cut(blocks[0], stated)
    _check_numbers(blocks)
    return blocks


def _blocks(lines: list[Line]) -> Iterator[Block]:
    waiting, last = Block(), None
    for is_rows, group in groupby(lines, key=lambda line: line.kind is Kind.ROWS):
        for item in _split_run(list(group)) if is_rows else ([line] for line in group):
            line = item[0]
            if line.kind in (Kind.ROWS, Kind.WHOLE_BOARDS):
                last = replace(waiting, lines=item, readings=line.readings)
                yield last
                waiting = Block(after_gap=True)
            elif line.kind is Kind.COMMENT:
                # Where the board before has a heading too, this is the next board's.
                waiting.after_gap &= last is not None and not last.notes
            elif line.kind is not Kind.GAP:
                waiting.after_gap = False
            if line.kind is Kind.SIZE:
                waiting.size = line
            elif line.kind is Kind.NUMBER:
                waiting.number = waiting.number or line
            elif line.kind in (Kind.TITLE, Kind.COMMENT):
                waiting.notes.append(_skipped(line.number, line.text))
    if last is not None:
        last.notes += waiting.notes
        if waiting.size is not None:
            raise on_line(waiting.size.number, _("No board follows this size."))


def _split_run(run: list[Line]) -> Iterator[list[Line]]:
    """A line with several rows is a board of its own, unless slashes merely part its cells."""
    if len(run) > 1 and all(len(row) == 1 for line in run for row in line.rows):
        for line in run:
            line.rows = [[cell for row in line.rows for cell in row]]
    check_boards_on_lines(run)
    for is_single, group in groupby(run, key=lambda line: len(line.rows) == 1):
        lines = list(group)
        if is_single:
            yield lines
        else:
            yield from ([line] for line in lines)
    # Beside rows, such a line is more likely a row with a gap in it than another board.
    for line, neighbour in neighbours(run):
        if len(neighbour.rows) == 1 < len(line.rows) and "/" not in line.text:
            raise on_line(
                line.number,
                _("The cells of %(text)s are unevenly spaced.") % {"text": quoted(line.text)},
            )


def _rejoined(blocks: list[Block]) -> Iterator[Block]:
    """Blank lines part boards, except in double-spaced text and inside what makes a square."""
    runs: list[list[Block]] = []
    for block in blocks:
        if runs and block.after_gap and block.is_grid and runs[-1][-1].is_grid:
            runs[-1].append(block)
        else:
            runs.append([block])
    for run in runs:
        widths = {block.lines[0].width for block in run}
        width, height = max(widths), sum(len(block.lines) for block in run)
        is_square = widths == {height}
        is_flat = width >= 9 and isqrt(width) ** 2 == width
        is_double_spaced = height == len(run) and not is_flat
        if len(run) > 1 and (is_square or is_double_spaced):
            note = _("Rows with gaps between them were read as one board.")
            lines = [line for block in run for line in block.lines]
            notes = [note for block in run for note in block.notes]
            yield replace(run[0], lines=lines, notes=[*notes, note])
        else:
            yield from run


def _cut(block: Block, count: int) -> list[Block]:
    """Contest input gives a count of boards, then all their rows with no gap between."""
    height, left_over = divmod(len(block.lines), count)
    if left_over or height < 2 or not block.is_grid:
        return [block]
    pieces = [block.lines[start : start + height] for start in range(0, len(block.lines), height)]
    return [replace(block, lines=pieces[0]), *(Block(lines) for lines in pieces[1:])]


def _check_numbers(blocks: list[Block]) -> None:
    for place, block in enumerate(blocks, 1):
        if block.number is None:
            continue
        figure, rows = block.number.figures[0], block.rows
        side = isqrt(len(rows[0])) if len(rows) == 1 else len(rows)
        is_serial = figure == place and (place > 1 or all(each.number for each in blocks))
        if is_serial or figure == side or (place == 1 and figure == len(blocks)):
            continue
        could_be_row = block.number.colours <= {"0", "1"} >= block.lines[0].colours
        if could_be_row and block.is_grid:
            block.lines.insert(0, block.number)
        elif place == 1 and figure < _YEAR_OR_LATER and not any(each.number for each in blocks[1:]):
            problem = ngettext(
                "It announces %(count)s board or row, but the boards number %(found)s.",
                "It announces %(count)s boards or rows, but the boards number %(found)s.",
                figure,
                found=len(blocks),
            )
            raise on_line(block.number.number, problem)
        else:
            block.notes.append(_skipped(block.number.number, figure))


def _skipped(number: int, text: object) -> str:
    return _("Line %(line)s was skipped: %(text)s.") % {"line": number, "text": quoted(text)}
