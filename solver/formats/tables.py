"""Tables as spreadsheets save them: any separator, and anything above the header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from math import isqrt

from solver.formats.encoding import plain
from solver.formats.records import SPELLINGS, FileProblem, Record, Records, columns, shortened
from solver.wording import Grouped, ngettext
from solver.wording import gettext as _

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50

_SAMPLE_CHARACTERS = 100_000
_END = "\0"
# What a spreadsheet writes for a formula that failed.
_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"}
_RULE = re.compile(r":?-{3,}:?")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_NAMES_A_BOARD = re.compile("|".join(SPELLINGS["board"]))
# One row of a grid has none of these.
_SEVERAL_ROWS = re.compile(r"(?:[^\s/] ?){2}/ ?(?:[^\s/] ?){2}|\n|\]\s*+,|[0-9][cr]?:\w++,")
_OWN_TEXT = re.compile(r"[bw]{2} ?(?:/|%2F) ?[bw]{2}|[01]{3} ?/ ?[01]{3}")
_NUMERIC = re.compile(r"[0-9][0-9.:+e-]{3,}")
_CELL = re.compile(r"[^\s,;|\[\]]")
_BOARD_BESIDE_CELLS = re.compile(
    r"[bw01]{2}/[bw01]{2,}+[ \"]*+[,;\t]|[,;\t][ \"]*+[bw01]{2,}+/[bw01]"
)
# A stray quote joins rows until the next one, and leaves their boards inside a cell.
_SWALLOWED_BOARD = re.compile(r"\n.{0,400}?[bw_01]{2}/[bw_01]{2}", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    number: int
    separator: str
    """Empty for a workbook's sheet."""
    headings: list[str]
    places: dict[str, list[int]]


def find_header(text: str) -> Header | None:
    """The early row that names a board column and the most others, if this is a table."""
    sample = _FENCE.sub("", text[:_SAMPLE_CHARACTERS])
    if not _NAMES_A_BOARD.search(plain(sample).casefold()):
        return None
    best, sampled = None, []
    for separator in SEPARATORS:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(islice(_reader(sample, separator), 2 * HEADER_WITHIN))
        for number, row in enumerate(rows[:HEADER_WITHIN], 1):
            header = Header(number, separator, row, columns(row))
            if "board" in header.places and (best is None or _merit(header) > _merit(best)):
                best, sampled = header, rows
    return best if best and _heads_a_table(best, sampled) else None


def lacks_header(text: str) -> bool:
    """Whether text that is no table has whole boards between separators, as a table would."""
    return _BOARD_BESIDE_CELLS.search(text[:2000]) is not None


def header_of_cells(rows: list[list[str]]) -> Header | None:
    """`find_header`, for a sheet whose cells are already apart."""
    best, is_just_below = None, False
    for number, row in enumerate(rows[:HEADER_WITHIN], 1):
        header = Header(number, "", row, columns(row))
        # Just above a lone heading, a title such as "Boards" is a heading's equal.
        if "board" in header.places and (
            best is None
            or _merit(header) > _merit(best)
            or (is_just_below and _merit(header) == _merit(best))
        ):
            best, is_just_below = header, True
        elif _filled(row):
            is_just_below = False
    if best is None or len(best.places) > 1:
        return best
    cells = [row[best.places["board"][0]] for row in rows[best.number :]]
    # Digits may be a board that has lost its first zeros, which calls for a message.
    is_table = any(_is_whole_board(cell, 0, 9) or _NUMERIC.fullmatch(cell) for cell in cells)
    return best if is_table else None


def read(text: str, header: Header, records: Records) -> None:
    for record in records_in(_rows(_FENCE.sub("", text), header.separator), header, records):
        records.add(record)


def records_in(
    rows: Iterable[tuple[int, list[str]]], header: Header, records: Records
) -> Iterator[Record]:
    """The numbered rows below the header, for the caller to add to `records`."""
    records.is_table = True
    for column, places in header.places.items():
        if len(places) > 1:
            raise FileProblem(
                ngettext(
                    "Row %(row)s has %(count)s column named %(name)s.",
                    "Row %(row)s has %(count)s columns named %(name)s.",
                    len(places),
                    row=header.number,
                    name=column,
                )
            )
    place_of = {column: places[0] for column, places in header.places.items()}
    records.ignore(one for i, one in enumerate(header.headings) if i not in place_of.values())
    width = max(i for i, heading in enumerate(header.headings, 1) if heading.strip())
    for number, row in islice(rows, header.number, None):
        if not row or row == header.headings:
            continue
        values = {name: row[place].strip() for name, place in place_of.items() if place < len(row)}
        problem = _split_wrongly(row, width, header) if header.separator else ""
        errors = (describe_error(*cell) for cell in values.items() if cell[1] in _ERRORS)
        problem = problem or next(errors, "")
        if problem or any(value and not _RULE.fullmatch(value) for value in values.values()):
            yield Record(number, values, problem, "Table row")


def describe_error(column: str, error: str) -> str:
    return _(
        "Its %(heading)s is the spreadsheet error %(error)s. Correct the cell, or empty it."
    ) % {"heading": column.replace("_", " "), "error": shortened(error)}


def _split_wrongly(row: list[str], width: int, header: Header) -> str:
    if _filled(row[width:]):
        return _(
            "It has more cells than the header has names. "
            "A value that holds %(separator)s needs double quotes around it."
        ) % {"separator": repr(header.separator)}
    others = (cell for place, cell in enumerate(row) if place not in header.places["board"])
    if any(map(_SWALLOWED_BOARD.search, others)):
        return _("A stray double quote has joined later rows to it. Close or remove the quote.")
    return ""


def _heads_a_table(header: Header, sampled: list[list[str]]) -> bool:
    """Whether it is more than the caption of plain grids, such as `Board` or `Puzzle, day`."""
    above = ["".join(row) for row in sampled[: header.number - 1]]
    rows = [row for row in sampled[header.number :] if _filled(row) and row != header.headings]
    if len(header.places) > 1 and {len(row) for row in rows} != {1}:
        return True
    if not rows or any(0 < len({*_CELL.findall(x)}) <= 2 or _OWN_TEXT.search(x) for x in above):
        return False
    # Under a lone heading every row must be one whole board. Beside others, half will do.
    place, least = header.places["board"][0], 9 if len(header.places) > 1 else 16
    boards = sum(place < len(row) and _is_whole_board(row[place], len(rows), least) for row in rows)
    if len(_filled(header.headings)) > 1:
        return 2 * boards >= len(rows)
    return boards == len(rows) and all(len(_filled(row)) == 1 for row in rows)


def _is_whole_board(cell: str, rows: int, least: int) -> bool:
    """It has rows, or is a square run together that is too wide to be one row of a square."""
    cells = _CELL.findall(cell)
    is_flat = len({*cells} - {"_"}) <= 2 and isqrt(len(cells)) ** 2 == len(cells) >= least
    return bool(_SEVERAL_ROWS.search(cell)) or (is_flat and len(cells) != rows)


def _merit(header: Header) -> tuple[int, int]:
    return len(header.places), len(_filled(header.headings))


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _reader(text: str, separator: str, *extra_lines: str) -> Iterator[list[str]]:
    lines = chain(io.StringIO(text), extra_lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet numbers them, so a cell of several lines counts once."""
    number = 0
    # An unclosed quote swallows every later row without a word. Then it swallows _END too.
    with suppress(csv.Error):
        for row in _reader(text, separator, _END):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            number += 1
            yield number, row
    raise FileProblem(
        ngettext(
            "Row %(row)s opens a double quote that is never closed, or has a cell of more "
            "than %(count)s character.",
            "Row %(row)s opens a double quote that is never closed, or has a cell of more "
            "than %(count)s characters.",
            Grouped(csv.field_size_limit()),
            row=number + 1,
        )
    )
