"""A workbook's cells as text, read by a process of its own.

calamine holds each sheet as a full rectangle, and ends its process if it cannot. A file of 5 KB
with one far-off cell, or one long text repeated, asks for gigabytes. Here that ends nothing else.
It imports no Django, so that it starts quickly.
"""

import json
import resource
import sys
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from math import inf
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetMetadata,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from puzzles.desk.transfer.files import cell_details
from puzzles.desk.transfer.files.cell_details import Cell

Refusal = Literal["password", "damaged", "too_large"]


class Limits(TypedDict):
    memory: int
    seconds: int
    cells: int
    characters: int


class Sheet(TypedDict):
    name: str
    is_hidden: bool
    rows: list[list[str]]
    # The row and column, from 0, of each cell that holds a number, date or time and not text.
    converted: list[tuple[int, int]]
    # The first row, last row and column of each cell that is merged downwards.
    merged: list[tuple[int, int, int]]
    # Cells that hold an error, or a formula with no result. Their text in `rows` says which.
    errors: list[tuple[int, int]]
    # How numbers and dates appear on screen, or None where that is not known.
    shown: list[tuple[int, int, str | None]]


class Unpacked(TypedDict):
    sheets: list[Sheet]
    refusal: NotRequired[Refusal]


def _open(file: Path) -> CalamineWorkbook:
    """Left to find the format itself, calamine would hide every reason why it failed."""
    for suffix in (".xlsx", ".ods"):
        try:
            return CalamineWorkbook.from_path(file := file.rename(file.with_suffix(suffix)))
        except CalamineError as error:
            if _refusal(error) != "damaged":
                raise
    return CalamineWorkbook.from_path(file.rename(file.with_suffix(".xls")))


def _refusal(error: BaseException) -> Refusal:
    if isinstance(error, PasswordError):
        return "password"
    # calamine has a ceiling of its own, far above ours, and no class for passing it.
    is_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
    return "too_large" if is_large else "damaged"


class _Budget:
    """Raises MemoryError once the workbook has more cells or text than it may."""

    def __init__(self, limits: Limits | None) -> None:
        self.cells = limits["cells"] if limits else inf
        self.characters = limits["characters"] if limits else inf

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self.cells -= cells
        self.characters -= characters
        if min(self.cells, self.characters) < 0:
            raise MemoryError


def _unpack(file: Path, limits: Limits | None) -> Unpacked:
    book, budget = _open(file), _Budget(limits)
    sheets = [
        _sheet(book, about, budget)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet
    ]
    details = cell_details.by_sheet(Path(book.path or file))
    for sheet in sheets:
        if not sheet["is_hidden"] and sheet["name"] in details:
            _add_details(sheet, details[sheet["name"]], budget)
    return Unpacked(sheets=sheets)


def _sheet(book: CalamineWorkbook, about: SheetMetadata, budget: _Budget) -> Sheet:
    is_hidden = about.visible != SheetVisibleEnum.Visible
    sheet = Sheet(
        name=about.name, is_hidden=is_hidden, rows=[], converted=[], merged=[], errors=[], shown=[]
    )
    if is_hidden or (found := book.get_sheet_by_name(about.name)).end is None:
        return sheet
    budget.spend(cells=(found.end[0] + 1) * (found.end[1] + 1))
    for number, row in enumerate(found.to_python(skip_empty_area=False)):
        sheet["rows"].append(texts := [_as_text(cell) for cell in row])
        sheet["converted"] += (
            (number, place) for place, cell in enumerate(row) if not isinstance(cell, str)
        )
        budget.spend(characters=sum(map(len, texts)))
    _add_merges(sheet, found.merged_cell_ranges or [], budget)
    return sheet


def _add_details(sheet: Sheet, details: cell_details.Details, budget: _Budget) -> None:
    rows = sheet["rows"]
    if details.errors and rows:
        # calamine leaves out the last rows and columns if no formula in them has a result.
        height = max(len(rows), *(number + 1 for number, _ in details.errors))
        width = max(len(rows[0]), *(place + 1 for _, place in details.errors))
        budget.spend(cells=height * width - len(rows) * len(rows[0]))
        rows += ([] for _ in range(height - len(rows)))
        for row in rows:
            row.extend([""] * (width - len(row)))
        for (number, place), error in details.errors.items():
            rows[number][place] = error
        sheet["errors"] = list(details.errors)
    sheet["shown"] = [(*cell, text) for cell, text in details.shown.items()]
    budget.spend(characters=sum(len(text or "") for text in details.shown.values()))
    _add_merges(sheet, details.merged, budget)


def _add_merges(sheet: Sheet, ranges: list[tuple[Cell, Cell]], budget: _Budget) -> None:
    """The cells that a merge will fill count too, since ranges can be repeated without end."""
    rows = sheet["rows"]
    for (top, left), (bottom, _) in ranges:
        below = min(bottom, len(rows) - 1) - top
        if below > 0 and left < len(rows[top]):
            budget.spend(cells=below, characters=below * len(rows[top][left]))
            sheet["merged"].append((top, bottom, left))


def _as_text(cell: str | float | date | time | timedelta) -> str:
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits, which hides the error in 0.1 + 0.2.
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.15g}"
    return str(cell)


def _confine(limits: Limits) -> None:
    ceilings = {
        resource.RLIMIT_AS: limits["memory"],
        resource.RLIMIT_CPU: limits["seconds"],
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in ceilings.items():
        with suppress(ValueError):  # The system has a lower one, or none of this kind.
            resource.setrlimit(kind, (most, most))


def main() -> None:
    limits: Limits | None = json.loads(sys.argv[2])
    if limits:
        _confine(limits)
    try:
        unpacked = _unpack(Path(sys.argv[1]), limits)
    except BaseException as error:  # A panic in Rust is no Exception.
        unpacked = Unpacked(sheets=[], refusal=_refusal(error))
    sys.stdout.write(json.dumps(unpacked))


if __name__ == "__main__":
    main()
