"""The tables in an .xlsx, .xls or .ods file. A sheet is rows of cells, read as a CSV file's are."""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import puzzles
from puzzles.desk.transfer.files import unpacking
from puzzles.desk.transfer.files.cell_details import NOT_CALCULATED, Cell
from puzzles.desk.transfer.files.unpacking import Limits, Sheet, Unpacked
from solver.formats import tables
from solver.formats.records import FileProblem, Records, TooManyBoards, shortened

MAX_CELLS = 1_000_000

_MEMORY = 400 * 2**20
_SECONDS = 10
_ZIP = b"PK\x03\x04"
# An .xls, or any workbook that Excel has encrypted.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_REFUSALS = {
    "password": "The workbook is protected by a password. Save a copy without one.",
    "damaged": (
        "This is not a workbook, or it is damaged. "
        "Open it in a spreadsheet, and save it again as .xlsx, .ods or CSV."
    ),
    "too_large": (
        f"The workbook is too large once unpacked: it may span {MAX_CELLS:,} cells, empty and "
        "merged ones included, and hold as much text as any other file. Look for a stray cell "
        "far from the table, or copy the table to a new workbook."
    ),
}
_CONVERTED = (
    "The spreadsheet has turned this board into a number or a date, {}, and digits may be lost. "
    "Format the column as Text and type the board again, or write it in b and w."
)
_FORMATTED = (
    "The spreadsheet has turned its {} into a date or a formatted number. "
    "Format the column as Text and type it again."
)
_NOT_CALCULATED = (
    "Its {} is a formula with no saved result. Open the file in a spreadsheet, "
    "recalculate it and save it again."
)
_TEXT_COLUMNS = ("title", "author", "note", "pack", "pack_description")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read(data: bytes, most_rows: int | None, most_bytes: int | None) -> tuple[Records, list[str]]:
    """The rows of every visible sheet that has a table, and notices of the other sheets."""
    records, passed_over = Records(most_rows), []
    for sheet in (sheets := _sheets(data, most_bytes)):
        if sheet["is_hidden"]:
            passed_over.append(f"{shortened(sheet['name'])} (hidden)")
        elif header := tables.header_of_cells(sheet["rows"]):
            _read_sheet(sheet, header, records)
        elif sheet["rows"]:
            passed_over.append(f"{shortened(sheet['name'])} (no table of boards)")
    if not records.is_table:
        hidden = any(sheet["is_hidden"] for sheet in sheets)
        raise FileProblem(
            f"No {'visible ' * hidden}sheet has a table of boards. It needs a column named board "
            f"within its first {tables.HEADER_WITHIN} rows, with one whole board to a cell."
        )
    if len({record.sheet for record in records.items}) == 1:
        records.items = [replace(record, sheet="") for record in records.items]
    return records, passed_over


def _read_sheet(sheet: Sheet, header: tables.Header, records: Records) -> None:
    rows, board_place = sheet["rows"], header.places["board"][0]
    problems = _settle_cells(sheet, header)
    for top, bottom, place in sheet["merged"]:
        # Only the first cell holds the value, but a person reads it as every row's.
        if header.number <= top and place != board_place:
            for number, row in enumerate(rows[top + 1 : bottom + 1], top + 1):
                row[place] = rows[top][place] if row[board_place] else ""
                if row[place] and (top, place) in problems:
                    problems[number, place] = problems[top, place]
    by_row = {number + 1: problems[number, place] for number, place in sorted(problems)[::-1]}
    try:
        for record in tables.records_in(enumerate(rows, 1), header, records):
            problem = by_row.get(record.number, record.problem)
            records.add(replace(record, problem=problem, sheet=sheet["name"]))
    except TooManyBoards:
        raise
    except FileProblem as problem:
        raise FileProblem(f"Sheet {shortened(sheet['name'])}: {problem}") from None


def _settle_cells(sheet: Sheet, header: tables.Header) -> dict[Cell, str]:
    """Give titles and names the text that they show, and return each unreadable cell's problem."""
    rows, problems = sheet["rows"], {}
    column_at = {places[0]: column for column, places in header.places.items()}
    for number, place in sheet["converted"]:
        if column_at.get(place) == "board":
            problems[number, place] = _CONVERTED.format(shortened(rows[number][place]))
    for number, place, text in sheet["shown"]:
        if column_at.get(place) in _TEXT_COLUMNS and number < len(rows) and place < len(rows[0]):
            if text is None:
                problems[number, place] = _FORMATTED.format(column_at[place].replace("_", " "))
            else:
                rows[number][place] = text
    for number, place in sheet["errors"]:
        if column := column_at.get(place):
            error = rows[number][place]
            problems[number, place] = (
                _NOT_CALCULATED.format(column.replace("_", " "))
                if error == NOT_CALCULATED
                else tables.describe_error(column, error)
            )
    return problems


def _sheets(data: bytes, most_bytes: int | None) -> list[Sheet]:
    limits = None
    if most_bytes:
        if data.startswith(_ZIP) and _unpacked_size(data) > most_bytes:
            raise FileProblem(
                f"The workbook is larger than {most_bytes // 2**20} MB once unpacked. "
                "Split it up, or save it as CSV."
            )
        limits = Limits(memory=_MEMORY, seconds=_SECONDS, cells=MAX_CELLS, characters=most_bytes)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "workbook")).write_bytes(data)
        command = [sys.executable, "-m", unpacking.__name__, str(file), json.dumps(limits)]
        root = Path(puzzles.__file__).parents[1]
        done = subprocess.run(command, capture_output=True, check=False, cwd=root)
    if done.returncode < 0:
        raise FileProblem(_REFUSALS["too_large"])
    done.check_returncode()
    unpacked: Unpacked = json.loads(done.stdout)
    if "refusal" in unpacked:
        raise FileProblem(_REFUSALS[unpacked["refusal"]])
    return unpacked["sheets"]


def _unpacked_size(data: bytes) -> int:
    """As the file states it. One that lies still meets the limits on memory and time."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise FileProblem(_REFUSALS["damaged"]) from None
