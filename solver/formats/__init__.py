"""The one reader of boards, for the command, the API, the lab and curators' imports.

`find_records` tells JSON (`objects`) and CSV (`tables`) from plain grids (`text`), and
`read_record` makes each record a board. Whatever goes wrong is a BoardError that names the cause.
"""

from dataclasses import replace

from solver.errors import BoardError
from solver.formats import fields, objects, tables
from solver.formats.encoding import decode
from solver.formats.records import Record, Records, TooManyBoards, ValueProblem, is_blank
from solver.formats.rows import Reading, with_shapes, without_line
from solver.formats.text import read_grids, refuse_nul
from solver.wording import Grouped, joined, ngettext
from solver.wording import gettext as _

__all__ = [
    "MAX_BOARDS",
    "MAX_CHARACTERS",
    "Reading",
    "decode",
    "find_records",
    "read",
    "read_one",
    "read_record",
]

MAX_CHARACTERS = 1_000_000
MAX_BOARDS = 10_000
MAX_LINES = 120_000
MAX_LINES_FOR_ONE = 2_000


def read(
    text: str,
    *,
    black: str | None = None,
    wrap: bool = False,
    scale: int = 1,
    shape: str | None = None,
) -> list[Reading]:
    """Every board in the text, of which there is at least one. `scale` multiplies the limits.

    `wrap` joins the edges of every board, and `shape` is for those that state none.
    """
    _require_length(text, MAX_CHARACTERS * scale)
    return _readings(text, black, wrap, shape, MAX_BOARDS * scale)


def read_one(
    text: str, *, black: str | None = None, wrap: bool = False, shape: str | None = None
) -> Reading:
    _require_length(text, MAX_CHARACTERS)
    return _readings(text, black, wrap, shape, 1)[0]


def find_records(text: str, *, black: str | None, wrap: bool, limit: int | None) -> Records:
    """At most `limit` records. The content says what kind of file it is."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    refuse_nul(text)
    records = Records(limit)
    if not objects.starts_as_json(text) and (header := tables.find_header(text)):
        tables.read(text, header, records)
    elif objects.has_objects(text):
        objects.read(text, records)
    else:
        _add_grids(text, black, wrap, records)
    return records


def read_record(
    record: Record, *, black: str | None, wrap: bool, shape: str | None = None
) -> Reading:
    """The record's board, or a ValueProblem, which spoils no other record."""
    if record.reading:
        return fields.with_stated_shape(record.reading, None, shape)
    try:
        record = _unpacked(record)
        reading = _read_described(fields.describe(record), black, wrap)
    except ValueProblem:
        raise
    except BoardError as error:
        # The lines are the board's own, not the file's.
        raise ValueProblem(without_line(str(error)), "bad_board") from None
    if record.note:
        reading = reading.noting(record.note)
    return fields.with_stated_shape(reading, record.values.get("shape"), shape)


def _readings(
    text: str, black: str | None, wrap: bool, shape: str | None, limit: int
) -> list[Reading]:
    records = find_records(text, black=black, wrap=wrap, limit=limit)
    readings = []
    for record in records.items:
        try:
            readings.append(read_record(record, black=black, wrap=wrap, shape=shape))
        except ValueProblem as problem:
            raise BoardError(record.placed(str(problem))) from None
    if not readings:
        raise BoardError(_("There is no board in the input."))
    if records.cut_short:
        readings[-1] = readings[-1].noting(records.cut_short)
    return readings


def _add_grids(text: str, black: str | None, wrap: bool, records: Records) -> None:
    scale = -(-records.limit // MAX_BOARDS) if records.limit else len(text) + 1
    _require_length(text, MAX_CHARACTERS * scale)
    most_lines = MAX_LINES_FOR_ONE if records.limit == 1 else MAX_LINES * scale
    try:
        for number, reading in enumerate(read_grids(text, black, wrap, most_lines), 1):
            records.add(Record(number, {}, unit="Board", reading=reading))
    except BoardError as error:
        if tables.lacks_header(text):
            hint = _("If this is a table, it needs a header row with a column named board.")
            raise BoardError(joined(str(error), hint)) from None
        raise


def _unpacked(record: Record) -> Record:
    """A table's cell may hold a whole object, as `solve --json` prints it."""
    board, inner = record.values.get("board"), Records(1)
    if not (isinstance(board, str) and "{" in board and objects.starts_as_json(board)):
        return record
    objects.read(board, inner)
    own = {name: value for name, value in record.values.items() if not is_blank(value)}
    packed = inner.items[0].values if inner.items else {}
    return replace(record, values=packed | own | {"board": packed.get("board")})


def _read_described(described: fields.Described, black: str | None, wrap: bool) -> Reading:
    _require_length(described.board, MAX_CHARACTERS)
    black = described.black if is_blank(black) else black
    readings = read_grids(described.board, black, wrap or described.wrap, MAX_LINES_FOR_ONE)
    reading = next(readings)
    if next(readings, None):
        raise TooManyBoards(1)
    if described.shapes is None:
        return reading
    return reading._replace(geometry=with_shapes(reading.geometry, described.shapes))


def _require_length(text: str, most: int) -> None:
    if len(text) > most:
        raise BoardError(
            ngettext(
                "The input is longer than the limit of %(count)s character.",
                "The input is longer than the limit of %(count)s characters.",
                Grouped(most),
            )
        )
