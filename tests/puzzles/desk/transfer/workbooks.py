"""Writers of workbooks. Each takes sheets by name, as rows of Python values."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import openpyxl
import xlwt

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


class Xml(str):
    """An .ods cell's own attributes, the end of its tag, and its content."""


def with_sheet_edited(xlsx_data, old, new):
    with zipfile.ZipFile(io.BytesIO(xlsx_data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = parts["xl/worksheets/sheet1.xml"]
    assert old in sheet
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet.replace(old, new)})


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx_book(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(sheets):
    return saved(xlsx_book(sheets))


def xls_book(sheets):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for place, value in enumerate(row):
                sheet.write(number, place, value, *[as_date] * isinstance(value, date))
    return book


def xls(sheets):
    return saved(xls_book(sheets))


def ods(sheets, *, ending="", manifest=""):
    """`ending` is XML that follows each sheet's rows."""
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(ods_row, rows))}{ending}</table:table>'
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": _ODS,
            "META-INF/manifest.xml": (
                f"<manifest:manifest {_OPEN_DOCUMENT}>{manifest}</manifest:manifest>"
            ),
            "content.xml": (
                f"<office:document-content {_OPEN_DOCUMENT}><office:body><office:spreadsheet>"
                f"{tables}</office:spreadsheet></office:body></office:document-content>"
            ),
        }
    )


def ods_row(row, times=1, across=1):
    cells = "".join(_ods_cell(value, across) for value in row or [None])
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def _ods_cell(value, across):
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    if value is None:
        return f"{start}/>"
    if isinstance(value, Xml):
        return f"{start} {value}</table:table-cell>"
    if isinstance(value, str):
        kind = '"string"'
    elif isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{str(value).lower()}"'
    elif isinstance(value, date):
        kind = f'"date" office:date-value="{value.isoformat()}"'
    else:
        kind = f'"float" office:value="{value}"'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
    return f"{start} office:value-type={kind}>{lines}</table:table-cell>"


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
