"""What calamine does not report: errors, formulas with no result, formats and .ods merges."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

import xlrd

Cell = tuple[int, int]

NOT_CALCULATED = "=?"

# The number formats that an .xlsx file names by id alone. The others are dates and the like.
_BUILT_IN = {
    **{"0": "General", "49": "@", "1": "0", "2": "0.00"},
    **{"3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"},
}
_SHOWN_AS_READ = {"general", "@", "yyyy-mm-dd"}
_DIGITS_FORMAT = re.compile(r"(#,##)?(0{1,20})(?:\.(0{1,20}))?(%?)")
_ODS_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]+")


@dataclass
class Details:
    """One sheet's. Rows and columns count from 0."""

    errors: dict[Cell, str] = field(default_factory=dict)
    # How a number or date appears on screen, or None if its format is not one that we know.
    shown: dict[Cell, str | None] = field(default_factory=dict)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)

    def note_format(self, cell: Cell, number: str, code: str) -> None:
        if code.replace("\\", "").lower() not in _SHOWN_AS_READ:
            self.shown[cell] = _formatted(number, code)


def by_sheet(file: Path) -> dict[str, Details]:
    return dict({".xlsx": _xlsx, ".ods": _ods, ".xls": _xls}[file.suffix](file))


def _formatted(number: str, code: str) -> str | None:
    if not (parts := _DIGITS_FORMAT.fullmatch(code)):
        return None
    grouped, whole, decimals, percent = parts.groups("")
    width = len(whole) + (len(decimals) + 1 if decimals else 0)
    with localcontext(rounding=ROUND_HALF_UP):
        value = Decimal(number) * (100 if percent else 1)
        return f"{value:0{width}{',' if grouped else ''}.{len(decimals)}f}{percent}"


def _xls(file: Path) -> Iterator[tuple[str, Details]]:
    book = xlrd.open_workbook(file, sys.stderr, formatting_info=True, ragged_rows=True)
    for sheet in book.sheets():
        details = Details()
        for number, row in enumerate(sheet.get_rows()):
            for place, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    details.errors[number, place] = xlrd.error_text_from_code[cell.value]
                elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
                    code = style.format_str if style else None
                    details.note_format((number, place), str(cell.value), code or "")
        yield sheet.name, details


def _xlsx(file: Path) -> Iterator[tuple[str, Details]]:
    with ZipFile(file) as archive:
        names = {name.lower(): name for name in archive.namelist()}

        def part(name: str) -> Element:
            return fromstring(archive.read(names[name])) if name in names else Element("none")

        book, styles = part("xl/workbook.xml"), part("xl/styles.xml")
        paths = {one.get("Id"): one.get("Target", "") for one in part("xl/_rels/workbook.xml.rels")}
        codes = _BUILT_IN | {
            one.get("numFmtId", ""): one.get("formatCode", "")
            for one in styles.iterfind("{*}numFmts/*")
        }
        formats = {
            str(style): codes.get(one.get("numFmtId", "0"), "")
            for style, one in enumerate(styles.iterfind("{*}cellXfs/*"))
        }
        # Libraries that write workbooks set this, and some store 0 in place of every result.
        awaits_calculation = any(
            one.get("fullCalcOnLoad") in ("1", "true") for one in book.iterfind("{*}calcPr")
        )
        for sheet in book.iterfind("{*}sheets/*"):
            path = paths.get(_attributes(sheet).get("id"), "").lstrip("/").removeprefix("xl/")
            if name := names.get(f"xl/{path}".lower()):
                with archive.open(name) as xml:
                    rows = (one for _, one in iterparse(xml) if _name(one.tag) == "row")
                    yield sheet.get("name", ""), _xlsx_sheet(rows, formats, awaits_calculation)


def _xlsx_sheet(
    rows: Iterator[Element], formats: dict[str, str], awaits_calculation: bool
) -> Details:
    details, number = Details(), -1
    no_result = ("", "0") if awaits_calculation else ("",)
    for row in rows:
        number, place = int(row.get("r", number + 2)) - 1, -1
        for cell in row:
            place = _column(cell.attrib["r"]) if "r" in cell.attrib else place + 1
            parts = {_name(one.tag): one.text or "" for one in cell}
            kind, value = cell.get("t", "n"), parts.get("v", "")
            is_text = "is" in parts or (kind == "str" and "v" in parts)
            if kind == "e":
                details.errors[number, place] = value or "#N/A"
            elif "f" in parts and not is_text and value in no_result:
                details.errors[number, place] = NOT_CALCULATED
            elif kind == "n" and value:
                code = formats.get(cell.get("s", "0"), "General")
                details.note_format((number, place), value, code)
        row.clear()
    return details


def _column(reference: str) -> int:
    """27 for AB3."""
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _ods(file: Path) -> Iterator[tuple[str, Details]]:
    with ZipFile(file) as archive, archive.open("content.xml") as xml:
        details, top = Details(), 0
        for _, element in iterparse(xml):
            if _name(element.tag) == "table-row":
                rows = range(top, top + int(_attributes(element).get("number-rows-repeated", 1)))
                _ods_row(element, rows, details)
                top = rows.stop
                element.clear()
            elif _name(element.tag) == "table":
                yield _attributes(element).get("name", ""), details
                details, top = Details(), 0


def _ods_row(row: Element, rows: range, details: Details) -> None:
    left = 0
    for cell in row:
        about = _attributes(cell)
        places = range(left, left := left + int(about.get("number-columns-repeated", 1)))
        lines = ["".join(one.itertext()) for one in cell if _name(one.tag) == "p"]
        text, kind = " ".join(lines), about.get("value-type")
        if kind == "error" or ("formula" in about and _ODS_ERROR.fullmatch(text)):
            details.errors |= dict.fromkeys(product(rows, places), text or "#N/A")
        elif "formula" in about and not (kind or lines):
            details.errors |= dict.fromkeys(product(rows, places), NOT_CALCULATED)
        elif text and kind not in (None, "string"):
            details.shown |= dict.fromkeys(product(rows, places), text)
        if (below := int(about.get("number-rows-spanned", 1)) - 1) > 0:
            details.merged += (((y, x), (y + below, x)) for y, x in product(rows, places))


def _attributes(element: Element) -> dict[str, str]:
    return {_name(name): value for name, value in element.items()}


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]
