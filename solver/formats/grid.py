"""Reading one block of rows as a board."""

import re
from math import isqrt

from solver.errors import BoardError
from solver.formats import symbols
from solver.formats.beside import check_grid
from solver.formats.blocks import Block
from solver.formats.cells import Row
from solver.formats.dashes import check_dashes
from solver.formats.keys import Key
from solver.formats.lines import counts_up
from solver.formats.rows import Reading, at_cell, on_line, quoted, ragged_row, read_rows
from solver.geometry import MAX_SIDE, require_size
from solver.wording import gettext as _
from solver.wording import joined, ngettext

# Separated cells, with one more separator before or after them.
_EMPTY_COLUMN = re.compile(r"([,;])(?:\w\1)+\w|\w([,;])(?:\w\2)+")


def read_block(block: Block, *, black: str | None, key: Key | None, wrap: bool) -> Reading:
    notes = [*block.notes, *(line.note for line in block.lines if line.note)]
    rows = _halved(_without_last_labels(_without_labels(block, notes), block, notes), notes)
    numbers = [line.number for line in block.lines for _row in line.rows]
    if len(rows) == 1:
        rows = _folded(rows[0], block, notes)
        numbers *= len(rows)
    cells = [cell for row in rows for cell in row]
    _refuse_blank_cells(block, cells)
    if ragged := ragged_row([len(row) for row in rows]):
        raise on_line(numbers[ragged[0]], ragged[1])
    width, height = len(rows[0]), len(rows)
    if block.size is not None and sorted(block.size.figures) != sorted((width, height)):
        stated = "×".join(map(str, block.size.figures))
        raise on_line(
            block.size.number,
            _("The size is %(stated)s, but the board is %(size)s.")
            % {"stated": stated, "size": f"{width}×{height}"},
        )
    if block.size is None:
        notes += check_grid(block.lines, width)
    if max(width, height) <= MAX_SIDE and (stray := symbols.stray_symbol(cells)):
        row, column = divmod(stray[0], width)
        raise on_line(numbers[row], at_cell(row, column, stray[1]))
    notes += _doubts(block, width, height)
    colours = symbols.colours_of(cells)
    if black is None and key and (black := key.black_among(colours)):
        note = (
            _("%(symbol)s was read as black, as the text says.")
            if key.black
            else _("%(symbol)s was read as white, as the text says.")
        )
        notes.append(note % {"symbol": quoted(key.black or key.white)})
    elif black and black.lower() not in colours and any(map(symbols.is_dark, colours)):
        notes.append(
            _("No cell is %(symbol)s, which is given as black, so all are white.")
            % {"symbol": quoted(black)}
        )
    try:
        require_size(width, height)
        letters, guesses = symbols.translate(cells, black)
        spelled = [letters[start : start + width] for start in range(0, len(letters), width)]
        return Reading(*read_rows(spelled, wrap=wrap), notes=(*notes, *guesses))
    except BoardError as error:
        raise on_line(numbers[0], error) from None


def _without_labels(block: Block, notes: list[str]) -> list[Row]:
    """Drop a first column that numbers or letters the rows, downwards or upwards."""
    rows = block.rows
    if len(rows) < 2 or not block.is_grid or any(len(row) < 2 for row in rows):
        return rows
    labels, rest = [row[0].lower() for row in rows], [row[1:] for row in rows]
    if not (counts_up(labels) or counts_up(labels[::-1])):
        return rows
    colours = symbols.colours_of(cell for row in rest for cell in row)
    stand_apart = not any(line.text.isalnum() for line in block.lines)
    # Two rows that start 1 and 2 may as well hold a slip, unless neither is a symbol elsewhere.
    are_distinct = len(rows) > 2 or colours.isdisjoint(labels)
    if stand_apart and are_distinct and len(colours | {*labels}) > 2 and {*labels} != {"0", "1"}:
        notes.append(_("The first column was read as labels for the rows."))
        return rest
    return rows


def _without_last_labels(rows: list[Row], block: Block, notes: list[str]) -> list[Row]:
    """Drop a last column that numbers the rows from 1, downwards or upwards."""
    if len(rows) < 3 or any(len(row) < 2 for row in rows):
        return rows
    labels, numbers = [row[-1] for row in rows], [str(n + 1) for n in range(len(rows))]
    if labels not in (numbers, numbers[::-1]) or any(line.text.isalnum() for line in block.lines):
        return rows
    notes.append(_("The last column was read as labels for the rows."))
    return [row[:-1] for row in rows]


def _halved(rows: list[Row], notes: list[str]) -> list[Row]:
    """A terminal draws a square cell as two blocks."""
    if len(rows) > 1 and all(
        len(row) == 2 * len(rows) and row[::2] == row[1::2] and {*row} <= {*"█▓░"} for row in rows
    ):
        notes.append(_("Each pair of blocks was read as one cell."))
        return [row[::2] for row in rows]
    return rows


def _doubts(block: Block, width: int, height: int) -> list[str]:
    """Notes on a board that is not square, where another reading comes to mind."""
    if width == height or block.size is not None:
        return []
    first = block.lines[0]
    if len(first.rows) > 1 and not any(mark in first.text for mark in "/\\\"'"):
        return [
            ngettext(
                "Line %(line)s was read as a whole board of %(count)s row.",
                "Line %(line)s was read as a whole board of %(count)s rows.",
                height,
                line=first.number,
            )
        ]
    if width + 1 == height and all(_EMPTY_COLUMN.fullmatch(line.text) for line in block.lines):
        return [
            _("An empty column was left out, so the board is %(size)s.")
            % {"size": f"{width}×{height}"}
        ]
    return check_dashes(block.lines, width) if block.is_grid and len(block.lines) > 1 else []


def _folded(cells: Row, block: Block, notes: list[str]) -> list[Row]:
    """A single line of cells: one row, or a board with its rows run together."""
    line, count = block.lines[0], len(cells)
    width, side = count, isqrt(count)
    if block.size is not None and block.size.figures[0] * block.size.figures[1] == count:
        width, height = block.size.figures
        if width != height:
            notes.append(
                _("The size was read as %(width)s wide and %(height)s high.")
                % {"width": width, "height": height}
            )
    elif side * side == count > 1 and not line.nested:
        square = f"{side}×{side}"
        is_own_text = count <= MAX_SIDE and not line.text.strip("bw_")
        if is_own_text:
            notes.append(
                _("This was read as one row. For %(size)s, put / between the rows.")
                % {"size": square}
            )
        else:
            width = side
            notes.append(
                ngettext(
                    "A list of %(count)s cell was read as %(size)s.",
                    "A list of %(count)s cells was read as %(size)s.",
                    count,
                    size=square,
                )
            )
    elif count > MAX_SIDE and not line.nested:
        raise on_line(
            line.number,
            joined(
                ngettext(
                    "%(count)s cell is too many for one row (%(most)s at most) "
                    "and makes no square.",
                    "%(count)s cells are too many for one row (%(most)s at most) "
                    "and make no square.",
                    count,
                    most=MAX_SIDE,
                ),
                _("Break them into rows, or put the size above them, as in 6x7."),
            ),
        )
    return [cells[start : start + width] for start in range(0, count, width)]


def _refuse_blank_cells(block: Block, cells: list[str]) -> None:
    """Marks among blanks would otherwise close up into a smaller board, all black."""
    used = {cell.lower() for cell in cells}
    if len(used) != 1 or not symbols.is_dark(min(used)) or used == {"b"}:
        return
    layouts = {
        (line.indent * (line.width < 3), *line.text.rstrip(" \t,;").split()) for line in block.lines
    }
    is_labelled = any(len(line.colours) > 1 or ":" in line.text for line in block.lines)
    if len(layouts) > 1 and not is_labelled and not any(line.nested for line in block.lines):
        raise on_line(
            block.lines[0].number,
            _(
                "The rows differ but hold one symbol, as if white were left blank. Write a "
                "symbol for white too, such as 0."
            ),
        )
