"""From a file's bytes to its rows: the solver's boards, with their dates, titles and authors."""

from dataclasses import dataclass, replace
from datetime import date
from unicodedata import normalize

from puzzles.core import spreadsheets
from puzzles.desk.transfer.files import values, workbooks
from puzzles.desk.transfer.files.dates import DateOrder, read_date
from puzzles.models.puzzle import MAX_NOTE
from solver import Board, BoardError, formats
from solver.formats.records import FileProblem, Record, Records, ValueProblem, is_blank, shortened

MAX_ROWS = 20_000
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_TEXT_LENGTH = 80
MAX_DESCRIPTION_LENGTH = 500

_NAMES_SHOWN = 10


@dataclass(frozen=True)
class Options:
    """What a file cannot say for itself."""

    dates: DateOrder | None = None
    encoding: str | None = None
    black: str | None = None
    wrap: bool = False
    limited: bool = True
    shape: str | None = None
    pack: bool = False
    """Its boards are for a pack, and so take no days."""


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
    problem_code: str = ""
    sheet: str = ""
    curators_note: str = ""


@dataclass(frozen=True)
class PuzzleFile:
    rows: list[Row]
    notices: list[str]
    pack_title: str = ""
    pack_description: str = ""


def read(data: bytes, options: Options) -> PuzzleFile:
    if options.limited and len(data) > MAX_BYTES:
        raise FileProblem(f"The file is larger than {MAX_MEGABYTES} MB. Split it up.")
    source = _workbook_records if workbooks.is_workbook(data) else _text_records
    records, notices = source(data, options)
    if names := [shortened(name) for name in records.ignored]:
        notices.append(f"Columns passed over: {_listed(names)}.")
    rows = [
        replace(_row(record, options, guarded=records.is_table), sheet=record.sheet)
        for record in records.items
    ]
    if not options.pack:
        if any(not is_blank(record.values.get("pack")) for record in records.items):
            notices.append("The file names a pack, which is made only if you ask for one.")
        return PuzzleFile(rows, notices)
    if any(not is_blank(record.values.get("date")) for record in records.items):
        notices.append("Dates are passed over, since a pack's board cannot be a coming daily.")
    titles = _stated(records, "pack", MAX_TEXT_LENGTH)
    if len(titles) > 1:
        notices.append(f"The file names {len(titles):,} packs. Their boards will make one.")
        return PuzzleFile(rows, notices)
    descriptions = _stated(records, "pack_description", MAX_DESCRIPTION_LENGTH)
    return PuzzleFile(rows, notices, "".join(titles), "".join(descriptions[:1]))


def _workbook_records(data: bytes, options: Options) -> tuple[Records, list[str]]:
    limits = (MAX_ROWS, MAX_BYTES) if options.limited else (None, None)
    records, sheets = workbooks.read(data, *limits)
    return records, [f"Sheets passed over: {_listed(sheets)}."] if sheets else []


def _text_records(data: bytes, options: Options) -> tuple[Records, list[str]]:
    limit = MAX_ROWS if options.limited else None
    try:
        text = formats.decode(data, options.encoding)
        if not text.lstrip("\ufeff").strip():
            raise FileProblem("The file is empty.")
        records = formats.find_records(text, black=options.black, wrap=options.wrap, limit=limit)
    except BoardError as error:
        raise FileProblem(str(error)) from None
    if records.cut_short:
        # Solving part of a file does no harm, but part of an import would pass for the whole.
        raise FileProblem(records.cut_short)
    notices = []
    # A byte a letter is an old code page. Each decodes as any other, so only a person can tell.
    if not options.encoding and not text.isascii() and len(text) == len(data):
        notices.append(
            "The file is not UTF-8, so it was read as Western European (Windows-1252). "
            "If titles or authors look wrong, name its encoding."
        )
    return records, notices


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def _stated(records: Records, column: str, most: int) -> list[str]:
    """The different texts in a column that describes the whole file."""
    given = (record.values.get(column) for record in records.items)
    try:
        texts = [_text(one, column.replace("_", " "), records.is_table, most) for one in given]
    except ValueProblem as problem:
        raise FileProblem(str(problem)) from None
    first_spellings: dict[str, str] = {}
    for text in filter(None, texts):
        first_spellings.setdefault(normalize("NFKC", text).casefold().rstrip("."), text)
    return list(first_spellings.values())


def _row(record: Record, options: Options, *, guarded: bool) -> Row:
    """`guarded` text may have the apostrophes that keep a spreadsheet from running it."""
    given = {column: value for column, value in record.values.items() if not is_blank(value)}
    wrap = options.wrap and "wrap" not in given
    is_dated = "date" in given and not options.pack
    board, title, author = None, "", ""
    try:
        reading = formats.read_record(record, black=options.black, wrap=wrap, shape=options.shape)
        board = Board(reading.geometry, reading.black)
        title, author = (_text(given.get(name), name, guarded) for name in ("title", "author"))
        note = _text(given.get("note"), "note", guarded, MAX_NOTE)
        day = read_date(given["date"], options.dates) if is_dated else None
        par = values.read_par(given.get("par"))
    except RecursionError:
        return Row(record.number, problem="One of its values is nested too deeply.")
    except ValueProblem as error:
        # Without this, the board's own "Row 2" would read as a row of the file.
        problem = f"In the board: {error}" if error.code == "bad_board" else str(error)
        return Row(record.number, board, None, title, author, None, (), problem, error.code)
    return Row(record.number, board, day, title, author, par, reading.notes, curators_note=note)


def _text(value: object, column: str, guarded: bool, most: int = MAX_TEXT_LENGTH) -> str:
    # Far too long a text is about to be refused, and is not worth a search.
    if guarded and isinstance(value, str) and len(value) <= 10 * most:
        value = spreadsheets.from_text(value)
    return values.read_text(value, column, most)
