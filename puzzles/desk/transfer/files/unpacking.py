"""A workbook's cells as text, read by a process of its own.

calamine holds each sheet as a full rectangle, and ends its process if it cannot. A file of 5 KB
with one far-off cell, or one long text repeated, asks for gigabytes. Here that ends nothing else.
This file imports nothing of the site's, so that it starts quickly.
"""

import json
import resource
import sys
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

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


def _unpack(file: Path, limits: Limits | None) -> Unpacked:
    book = _open(file)
    sheets, cells, characters = [], 0, 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        is_hidden = about.visible != SheetVisibleEnum.Visible
        sheet = Sheet(name=about.name, is_hidden=is_hidden, rows=[], converted=[], merged=[])
        sheets.append(sheet)
        if is_hidden or (found := book.get_sheet_by_name(about.name)).end is None:
            continue
        cells += (found.end[0] + 1) * (found.end[1] + 1)
        if limits and cells > limits["cells"]:
            raise MemoryError
        for number, row in enumerate(found.to_python(skip_empty_area=False)):
            sheet["rows"].append(texts := [_as_text(cell) for cell in row])
            sheet["converted"] += (
                (number, place) for place, cell in enumerate(row) if not isinstance(cell, str)
            )
            characters += sum(map(len, texts))
            if limits and characters > limits["characters"]:
                raise MemoryError
        merged = found.merged_cell_ranges or ()
        sheet["merged"] = [(top, end[0], left) for (top, left), end in merged if end[0] > top]
    return Unpacked(sheets=sheets)


def _as_text(cell: str | float | date | time | timedelta) -> str:
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    if isinstance(cell, float) and cell.is_integer():
        return f"{cell:.0f}"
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
