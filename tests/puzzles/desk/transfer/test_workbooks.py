import io
import struct
from datetime import date, datetime
from pathlib import Path

import pytest
import xlwt
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from openpyxl.utils.datetime import MAC_EPOCH

from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.files.reading import MAX_BYTES, Options
from puzzles.models import Daily
from solver.formats.records import FileProblem
from tests.desk import Desk
from tests.puzzles.desk.transfer import workbooks
from tests.puzzles.desk.transfer.workbooks import Xml, ods, ods_row, saved, xls, xlsx

A, B = "bbww/bwww/wwwb/wwbb", "wbw/bbb/wbw"
APRIL_3, APRIL_23 = date(2031, 4, 3), date(2031, 4, 23)
TABLE = [["board", "date"], [A, APRIL_3], [B, APRIL_23]]

each_kind = pytest.mark.parametrize("write", [xlsx, xls, ods])


def read(data, **options):
    return reading.read(data, Options(**options))


def facts(contents):
    return [(str(row.board), row.day) for row in contents.rows]


@each_kind
def test_a_workbook_reads_as_a_curator_keeps_it(write):
    evening = datetime.fromisoformat("2031-04-23 18:30")
    contents = read(
        write(
            {
                "Read me": [["Column", "Means"], ["board", "the tokens"], ["date", "its day"]],
                "April": [
                    ["Boards"],
                    [],
                    [None, "Date", "Board", "Title", "By", "Wrap", "Par"],
                    [None, APRIL_3, A, 1984, "Zoë", False, 2],
                    [],
                    [None, evening, "010\n111\n010", 'A "plus"; bb/ww', None, True, 1, "a remark"],
                ],
                "Empty": [],
                "Spare": [["Boards"], ["board"], ["000111000"]],
            }
        )
    )
    assert facts(contents) == [(A, APRIL_3), (B, APRIL_23), ("www/bbb/www", None)]
    assert [
        (row.sheet, row.number, row.title, row.author, row.board.wrap, row.claimed_par)
        for row in contents.rows
    ] == [
        ("April", 4, "1984", "Zoë", False, 2),
        ("April", 6, 'A "plus"; bb/ww', "", True, 1),
        ("Spare", 3, "", "", False, None),
    ]
    assert contents.notices == ["Sheets passed over: 'Read me' (no table of boards)."]


@each_kind
def test_a_board_that_became_a_number_or_a_date_is_never_read(write):
    # The first two would pass for boards: 3×3, and 2×2 where 000001111 was typed.
    boards = [110100001, 1111, 1.10010000001001e24, date(2031, 11, 10)]
    rows = read(write({"Sheet": [["board"], *([board] for board in boards)]})).rows
    assert [row.board for row in rows] == [None] * 4
    assert all("Format the column as Text" in row.problem for row in rows)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_that_libreoffice_saved(suffix):
    # It has formulas, errors, a comment, a link, a merged title and boards on several lines.
    contents = read(
        Path(__file__).with_name("libreoffice").joinpath(f"spring.{suffix}").read_bytes()
    )
    assert [(str(row.board), row.day, row.title) for row in contents.rows if row.board] == [
        ("bbw/bww/www", APRIL_3, "Café"),
        (B, date(2031, 4, 4), "Two x"),
        ("bwb/www/bwb", date(2031, 4, 9), "1984"),
        ("bbww/bwww/wwww/wwww", date(2031, 4, 12), "digits"),
        ("bbb/bbb/bbb", date(2031, 5, 1), ""),
    ]
    date_error, number, board_error = (row.problem for row in contents.rows if not row.board)
    assert "Format the column as Text" in number
    assert date_error.startswith("Its date is the spreadsheet error '#")
    assert board_error.startswith("Its board is the spreadsheet error '#")


def problems(data):
    return [row.problem.partition(".")[0] for row in read(data).rows]


def test_an_error_or_a_formula_with_no_result_is_its_rows_problem():
    # openpyxl writes "#N/A" as an error cell, and calculates nothing.
    table = [
        ["board", "wrap", "notes"],
        [A, "#N/A"],
        [B, '=IF(1,"yes")'],
        ["#REF!", "#REF!"],
        [A, "yes", "#DIV/0!"],
        ["=A2"],
    ]
    expected = [
        "Its wrap is the spreadsheet error '#N/A'",
        "Its wrap is a formula with no saved result",
        "Its board is the spreadsheet error '#REF!'",
        "",
        "Its board is a formula with no saved result",
    ]
    assert problems(xlsx({"S": table})) == expected

    def as_ods(value):
        if value[0] == "=":
            return Xml('table:formula="of:=1">')
        return Xml(f'table:formula="of:=1"><text:p>{value}</text:p>') if value[0] == "#" else value

    assert problems(ods({"S": [list(map(as_ods, row)) for row in table]})) == expected


@pytest.mark.parametrize(
    ("stored", "problem"),
    [
        ("><f>C9</f><v>0</v>", "Its wrap is a formula with no saved result"),
        (' t="str"><f>C9</f><v></v>', ""),
        ("><f>C9</f><v>1</v>", ""),
    ],
)
def test_a_stand_in_for_a_result_is_told_from_a_real_one(stored, problem):
    data = xlsx({"S": [["board", "wrap"], [A, 7]]})
    assert problems(workbooks.with_sheet_edited(data, ' t="n"><v>7</v>', stored)) == [problem]


def test_an_error_is_still_one_once_the_sheet_is_saved_as_csv():
    assert problems(f"board,shape\n{A},#N/A".encode()) == [
        "Its shape is the spreadsheet error '#N/A'"
    ]


def test_a_cell_merged_over_rows_fills_them_in_ods():
    merged = Xml('table:number-rows-spanned="2" office:value-type="string"><text:p>yes</text:p>')
    data = ods({"S": [["board", "wrap"], [A, merged], [B, None], [A, None]]})
    assert [row.board.wrap for row in read(data).rows] == [True, True, False]


@pytest.mark.parametrize(
    ("number", "code", "title"),
    [(1.1, "0.00", "1.10"), (7, "000", "007"), (0.125, "0%", "13%"), (47961, "d-mmm", "")],
)
def test_a_title_that_is_a_number_reads_as_it_is_shown(number, code, title):
    new = workbooks.xlsx_book({"S": [["board", "title"], [A, number]]})
    new["S"]["B2"].number_format = code
    old = workbooks.xls_book({"S": [["board", "title"], [A]]})
    old.get_sheet(0).write(1, 1, number, xlwt.easyxf(num_format_str=code))
    for book in (new, old):
        (row,) = read(saved(book)).rows
        assert (row.title, "Format the column as Text" in row.problem) == (title, not title)


def test_an_ods_title_reads_as_it_is_shown():
    shown = Xml('office:value-type="float" office:value="1.1"><text:p>1.10</text:p>')
    assert read(ods({"S": [["board", "title"], [A, shown]]})).rows[0].title == "1.10"


def test_hidden_sheets_merged_cells_and_the_1904_calendar():
    book = workbooks.xlsx_book(
        {"Old": TABLE, "New": [["board", "date", "author"], [A, APRIL_3, "Ada"], [B, APRIL_23]]}
    )
    book["Old"].sheet_state, book.active, book.epoch = "hidden", 1, MAC_EPOCH
    book["New"].merge_cells("C2:C9")
    contents = read(saved(book))
    assert facts(contents) == [(A, APRIL_3), (B, APRIL_23)]
    assert [row.author for row in contents.rows] == ["Ada", "Ada"]
    assert contents.notices == ["Sheets passed over: 'Old' (hidden)."]


def test_empty_cells_that_are_only_formatted_cost_nothing():
    book = workbooks.xlsx_book({"Sheet": TABLE})
    book["Sheet"]["XFD1048576"].number_format = "@"
    padded = ods({"Sheet": TABLE}, ending=ods_row([None], times=1_048_570, across=16_384))
    assert facts(read(saved(book))) == facts(read(padded)) == [(A, APRIL_3), (B, APRIL_23)]


def far_off_xlsx(cell):
    book = workbooks.xlsx_book({"Sheet": TABLE})
    book["Sheet"][cell] = "x"
    return saved(book)


def far_off_xls():
    book = workbooks.xls_book({"Sheet": TABLE})
    book.get_sheet(0).write(65_535, 255, "x")
    return saved(book)


def merged_many_times():
    merges = '<mergeCell ref="B2:B200000"/>' * 1000
    ending = f"</sheetData><mergeCells>{merges}</mergeCells>"
    return workbooks.with_sheet_edited(far_off_xlsx("A200000"), "</sheetData>", ending)


def encrypted_xls():
    """Its FILEPASS record, which comes before all that is encrypted, in place of another."""
    data, write_access = xls({"Sheet": TABLE}), struct.pack("<HH", 0x5C, 112)
    start = data.index(write_access)
    return data[:start] + struct.pack("<HHH", 0x2F, 112, 1) + data[start + 6 :]


ENCRYPTED = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
LARGE, DAMAGED = "too large once unpacked", "not a workbook, or it is damaged"
REFUSALS = {
    "unpacks large": (lambda: ods({"S": TABLE}, ending=" " * MAX_BYTES), "10 MB once unpacked"),
    "last cell": (lambda: far_off_xlsx("XFD1048576"), LARGE),
    "last row": (lambda: far_off_xlsx("A1048576"), LARGE),
    "last cell of an xls": (far_off_xls, LARGE),
    "repeated cells": (lambda: ods({"S": TABLE}, ending=ods_row([1], 90_000, 1000)), LARGE),
    "repeated text": (lambda: ods({"S": TABLE}, ending=ods_row(["b" * 10**6], 5000)), LARGE),
    "shared text": (lambda: xls({"S": [["b" * 30_000]] * 400}), LARGE),
    "rows": (lambda: ods({"S": TABLE, "T": TABLE}, ending=ods_row([A], 9999)), "than 20,000"),
    "repeated merges": (merged_many_times, LARGE),
    "xlsx cut short": (lambda: xlsx({"S": TABLE})[:-200], DAMAGED),
    "xls cut short": (lambda: xls({"S": TABLE})[:2000], DAMAGED),
    "another zip": (lambda: workbooks.zipped({"word/document.xml": "<a/>"}), DAMAGED),
    "xls password": (encrypted_xls, "protected by a password"),
    "ods password": (lambda: ods({"S": TABLE}, manifest=ENCRYPTED), "protected by a password"),
    "no header": (lambda: xlsx({"S": TABLE[1:]}), "No sheet has a table of boards"),
    "two dates": (lambda: xlsx({"S": [["board", "date", "Date"]]}), "'S': Row 1 has 2 columns"),
}


@pytest.mark.parametrize(("make", "problem"), REFUSALS.values(), ids=REFUSALS)
def test_a_workbook_that_cannot_be_read_says_why(make, problem):
    with pytest.raises(FileProblem, match=problem):
        read(make())


def test_no_limit_lifts_the_limit_on_the_unpacked_size():
    assert len(read(ods({"S": TABLE}, ending=" " * MAX_BYTES), limited=False).rows) == 2


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
def test_the_preview_names_the_sheet_and_the_command_imports(tmp_path):
    clash = xlsx({"April": TABLE, "May": [["board", "date"], ["bbb/bwb/bbb", APRIL_3]]})
    preview = Desk().post("import", file=SimpleUploadedFile("spring.xlsx", clash))
    (line,) = preview.context["page"]
    assert line.entry.place == "2 of 'May'"
    assert line.remark == "Row 2 of 'April' also asks for Thursday 3 April 2031."

    (file := tmp_path / "april.xls").write_bytes(xls({"April": TABLE}))
    call_command("import_puzzles", file, stdout=io.StringIO())
    assert dict(Daily.objects.values_list("date", "puzzle__rows")) == {APRIL_3: A, APRIL_23: B}
