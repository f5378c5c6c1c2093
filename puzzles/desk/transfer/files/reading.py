"""From a file's bytes to its rows. The content says what kind of file it is, not the name."""

import codecs
import re
from dataclasses import dataclass
from datetime import date

from puzzles.core import spreadsheets
from puzzles.desk.transfer.files import objects, tables, values
from puzzles.desk.transfer.files.dates import DateOrder, read_date
from puzzles.desk.transfer.files.records import (
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_ROWS,
    FileProblem,
    Record,
    Records,
    ValueProblem,
    shortened,
)
from solver import Board, BoardError, formats
from solver.formats.objects import has_objects

MAX_TEXT_LENGTH = 80

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_NAMES_SHOWN = 10


@dataclass(frozen=True)
class Options:
    """What a file cannot say for itself."""

    dates: DateOrder | None = None
    encoding: str | None = None
    black: str | None = None
    wrap: bool = False
    limited: bool = True


@dataclass(frozen=True)
class Row:
    number: int
    board: Board | None = None
    day: date | None = None
    title: str = ""
    author: str = ""
    claimed_par: int | None = None
    notes: tuple[str, ...] = ()
    problem: str = ""


@dataclass(frozen=True)
class PuzzleFile:
    rows: list[Row]
    notices: list[str]


def read(data: bytes, options: Options) -> PuzzleFile:
    if options.limited and len(data) > MAX_BYTES:
        raise FileProblem(f"The file is larger than {MAX_MEGABYTES} MB. Split it up.")
    text, notices = _decode(data, options.encoding)
    text = _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise FileProblem("The file is empty.")
    records = Records(MAX_ROWS if options.limited else None)
    is_json = objects.starts_as_json(text)
    header = None if is_json else tables.find_header(text)
    if header:
        tables.read(text, header, records)
    elif is_json or has_objects(text):
        objects.read(text, records)
    else:
        return PuzzleFile(_plain_boards(text, options), notices)
    if names := [shortened(name) for name in records.ignored]:
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        notices.append(f"Columns passed over: {', '.join(names[:_NAMES_SHOWN])}{more}.")
    rows = [_row(record, options, guarded=header is not None) for record in records.items]
    return PuzzleFile(rows, notices)


def _decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if data.startswith(_WORKBOOKS):
        raise FileProblem("This is a workbook or an archive. Save the sheet as CSV UTF-8 first.")
    if encoding and not data.startswith(
        (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    ):
        data = _as_utf8(data, encoding)
    # Many zero bytes mean UTF-16, or no text at all. A few, after the first line, are strays.
    if 0 < data.count(0) < len(data) // 20 and (line := data.count(b"\n", 0, data.index(0))):
        raise FileProblem(f"Line {line + 1} holds a NUL character, which is not text. Remove it.")
    try:
        text = formats.decode(data)
    except BoardError as error:
        raise FileProblem(str(error)) from None
    # Every old code page decodes without complaint as any other, so only a person can tell.
    if not text.isascii() and text == data.decode("cp1252", errors="replace"):
        return text, [
            "The file is not UTF-8, so it was read as Western European (Windows-1252). "
            "If titles or authors look wrong, name its encoding."
        ]
    return text, []


def _as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except LookupError:
        raise FileProblem(f"There is no text encoding named {shortened(encoding)}.") from None
    except ValueError:
        raise FileProblem(f"The file is not in the encoding {shortened(encoding)}.") from None


def _plain_boards(text: str, options: Options) -> list[Row]:
    scale = MAX_ROWS // formats.MAX_BOARDS if options.limited else len(text)
    try:
        readings = formats.read(text, black=options.black, wrap=options.wrap, scale=scale)
    except BoardError as error:
        is_wordy = re.search(r"[,;\t].*(?:[0-9]{4}|[^\Wbw\d_]{3})", text[:2000], re.IGNORECASE)
        hint = " If this is a table, it needs a header row with a column named board."
        raise FileProblem(f"{error}{hint if is_wordy else ''}") from None
    return [
        Row(number, Board(reading.geometry, reading.black), notes=reading.notes)
        for number, reading in enumerate(readings, 1)
    ]


def _row(record: Record, options: Options, *, guarded: bool) -> Row:
    """`guarded` text may have the apostrophes that keep a spreadsheet from running it."""
    if record.problem:
        return Row(record.number, problem=record.problem)
    given = {column: value for column, value in record.values.items() if not values.is_blank(value)}
    board, title, author = None, "", ""
    try:
        wrap = values.read_wrap(given["wrap"]) if "wrap" in given else options.wrap
        board, notes = values.read_board(
            given.get("board"), given.get("shapes"), black=options.black, wrap=wrap
        )
        title, author = (_text(given.get(name), name, guarded) for name in ("title", "author"))
        day = read_date(given["date"], options.dates) if "date" in given else None
        par = values.read_par(given.get("par"))
    except RecursionError:
        return Row(record.number, problem="One of its values is nested too deeply.")
    except ValueProblem as problem:
        return Row(record.number, board, title=title, author=author, problem=str(problem))
    return Row(record.number, board, day, title, author, par, notes)


def _text(value: object, column: str, guarded: bool) -> str:
    # Far too long a text is about to be refused, and is not worth a search.
    if guarded and isinstance(value, str) and len(value) <= 10 * MAX_TEXT_LENGTH:
        value = spreadsheets.from_text(value)
    return values.read_text(value, column, MAX_TEXT_LENGTH)
