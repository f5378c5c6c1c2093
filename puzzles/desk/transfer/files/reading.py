"""From a file's bytes to its rows: the solver's boards, with their dates, titles and authors."""

from dataclasses import dataclass
from datetime import date

from puzzles.core import spreadsheets
from puzzles.desk.transfer.files import values
from puzzles.desk.transfer.files.dates import DateOrder, read_date
from solver import Board, BoardError, formats
from solver.formats.records import FileProblem, Record, ValueProblem, is_blank, shortened

MAX_ROWS = 20_000
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_TEXT_LENGTH = 80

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


@dataclass(frozen=True)
class PuzzleFile:
    rows: list[Row]
    notices: list[str]


def read(data: bytes, options: Options) -> PuzzleFile:
    if options.limited and len(data) > MAX_BYTES:
        raise FileProblem(f"The file is larger than {MAX_MEGABYTES} MB. Split it up.")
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
    if names := [shortened(name) for name in records.ignored]:
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        notices.append(f"Columns passed over: {', '.join(names[:_NAMES_SHOWN])}{more}.")
    rows = [_row(record, options, guarded=records.is_table) for record in records.items]
    return PuzzleFile(rows, notices)


def _row(record: Record, options: Options, *, guarded: bool) -> Row:
    """`guarded` text may have the apostrophes that keep a spreadsheet from running it."""
    given = {column: value for column, value in record.values.items() if not is_blank(value)}
    wrap = options.wrap and "wrap" not in given
    board, title, author = None, "", ""
    try:
        reading = formats.read_record(record, black=options.black, wrap=wrap, shape=options.shape)
        board = Board(reading.geometry, reading.black)
        title, author = (_text(given.get(name), name, guarded) for name in ("title", "author"))
        day = read_date(given["date"], options.dates) if "date" in given else None
        par = values.read_par(given.get("par"))
    except RecursionError:
        return Row(record.number, problem="One of its values is nested too deeply.")
    except ValueProblem as error:
        # Without this, the board's own "Row 2" would read as a row of the file.
        problem = f"In the board: {error}" if error.code == "bad_board" else str(error)
        return Row(record.number, board, None, title, author, None, (), problem, error.code)
    return Row(record.number, board, day, title, author, par, reading.notes)


def _text(value: object, column: str, guarded: bool) -> str:
    # Far too long a text is about to be refused, and is not worth a search.
    if guarded and isinstance(value, str) and len(value) <= 10 * MAX_TEXT_LENGTH:
        value = spreadsheets.from_text(value)
    return values.read_text(value, column, MAX_TEXT_LENGTH)
