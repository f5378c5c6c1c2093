import json
from datetime import date

import pytest

from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.files.dates import DateOrder
from puzzles.desk.transfer.files.reading import MAX_BYTES, MAX_ROWS
from solver import Board
from solver.formats.records import FileProblem

A, B = "bbww/bwww/wwwb/wwbb", "wbw/bbb/wbw"
CLEAN = f"board,date,title,author\n{A},2027-03-14,Café’s corner,Zoë\n{B},,Plus,\n"
OBJECTS = [
    {"board": A, "date": "2027-03-14", "title": "Café’s corner", "author": "Zoë"},
    {"board": B, "title": "Plus"},
]
LINES = "".join(f"{json.dumps(one)}\n" for one in OBJECTS)
EXPECTED = [(A, date(2027, 3, 14), "Café’s corner", "Zoë", ""), (B, None, "Plus", "", "")]


def read(data, **options):
    return reading.read(
        data.encode() if isinstance(data, str) else data, reading.Options(**options)
    )


def facts(data, **options):
    rows = read(data, **options).rows
    return [(str(row.board), row.day, row.title, row.author, row.problem) for row in rows]


VARIANTS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces around cells": CLEAN.replace(",", " , "),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "no-break space": CLEAN.replace("s c", "s\xa0c"),
    "title above": f"Boards,,,\n,,,\nRows:,2,,\n{CLEAN}",
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n  \n"),
    "header case": CLEAN.replace("board,date,title", " BOARD ,Date (optional),Title:"),
    "repeated header": CLEAN.replace("Zoë\n", "Zoë\nboard,date,title,author\n"),
    "index column": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "short rows": CLEAN.replace("Plus,", "Plus"),
    "board over several lines": CLEAN.replace(A, '"1 1 0 0\n1 0 0 0\n0 0 0 1\n0 0 1 1"'),
    "markdown": "| "
    + CLEAN.replace(",", " | ")
    .replace("\n", " |\n|---|---|---|---|\n| ", 1)
    .replace(f"\n{B}", f"\n| {B}"),
    "fence": f"```csv\n{CLEAN}```\n",
    "json": json.dumps(OBJECTS, indent=2),
    "json in a wrapper": json.dumps({"name": "March", "Puzzles": OBJECTS}),
    "json with nulls": json.dumps([OBJECTS[0], {**OBJECTS[1], "date": None, "author": ""}]),
    "json rows": json.dumps([{**one, "board": one["board"].split("/")} for one in OBJECTS]),
    "json with a last comma": json.dumps(OBJECTS)[:-1] + ",\n]",
    "json lines": LINES,
    "json lines by hand": "// March\n" + LINES.replace("}\n", "},\n\n").replace('"board', '"Board'),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ordinary_variant_reads_like_the_clean_file(variant):
    assert facts(VARIANTS[variant]) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\n",
        f"board\n{A}\n{B}\n",
        f'Board\n"{A}"\n\n"{B}"',
        "Board\n##..\n#...\n...#\n..##\n\nBoard\n.#.\n###\n.#.",
        "2\n1;1;0;0\n1;0;0;0\n0;0;0;1\n0;0;1;1\n\n0;1;0\n1;1;1\n0;1;0",
        "Puzzle, easy\n1,1,0,0\n1,0,0,0\n0,0,0,1\n0,0,1,1\n\n0,1,0\n1,1,1\n0,1,0",
        f"No.,Puzzle\n1,{A}\n2,{B}",
        json.dumps([A, B]),
        json.dumps({"boards": [A, [[0, 1, 0], [1, 1, 1], [0, 1, 0]]]}),
    ],
)
def test_boards_alone(text):
    assert [row.board for row in read(text).rows] == [Board.parse(A), Board.parse(B)]


def test_black_and_wrap_apply_to_rows_that_do_not_say():
    rows = read("board,wrap\n10/11,\n10/11,No\n10/11,TRUE", black="0", wrap=True).rows
    assert [(str(row.board), row.board.wrap) for row in rows] == [
        ("wb/ww", True),
        ("wb/ww", False),
        ("wb/ww", True),
    ]


def test_a_day_of_the_week_beside_the_date_is_passed_over_and_named():
    contents = read(f"Day,Date,Board,Difficulty,Notes\nSunday,2027-03-14,{A},easy,Nice")
    assert contents.rows[0].day == date(2027, 3, 14)
    assert contents.notices == ["Columns passed over: 'Day', 'Notes'."]


@pytest.mark.parametrize(("encoding", "title"), [("cp1251", "Углы"), ("cp932", "四隅の表")])
def test_an_old_code_page_is_pointed_out_and_can_be_named(encoding, title):
    data = f"board,title\n{A},{title}".encode(encoding)
    assert "Windows-1252" in read(data).notices[0]
    assert (read(data, encoding=encoding).rows[0].title, read(data, encoding=encoding).notices) == (
        title,
        [],
    )


def test_rows_are_numbered_as_their_editor_numbers_them():
    assert [row.number for row in read(f'Title\n\nboard\n"bb\nbb"\n\n{B}').rows] == [4, 6]
    assert [row.number for row in read(LINES.replace("\n", "\n\n")).rows] == [1, 3]
    assert [row.number for row in read(json.dumps(OBJECTS, indent=2)).rows] == [1, 2]


def test_the_date_order_reaches_the_rows():
    text = f"board,date\n{A},03/04/2027"
    assert "could be 4 March 2027 or 3 April 2027" in read(text).rows[0].problem
    assert read(text, dates=DateOrder.DAY_FIRST).rows[0].day == date(2027, 4, 3)


def test_a_title_becomes_one_printable_line():
    title = "\x1b[31mRed\x1b[0m\0 and\r\n\u202egreen 👩\u200d💻"
    assert (
        read(json.dumps({"board": A, "title": title})).rows[0].title == "Red and green 👩\u200d💻"
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"board,title\n{A},Corners, again", "needs double quotes"),
        ("board,title\n,Corners", "no board"),
        ("board,title\nbbw/bw/bww,Ragged", "In the board: Row 2 has 2 cells"),
        (f"board,title\n{A},{'x' * 81}", "title has 81 characters"),
        (f"board,wrap\n{A},maybe", "Wrap is yes or no"),
        (f"board,shapes\n{A},cross", "Flip shapes are lists"),
        ('{"board": "bw/wb", "shapes": [[0], [1], [2], [-1]]}', "shape of cell 3"),
        ('{"board": 1101}', "not '1101'"),
        ('{"board": "bw/wb", "author": "\\ud800"}', "author must be text"),
        ('{"board": "bw/wb", "title": {"en": "Hi"}}', "title must be text"),
        ('{"board": "bw/wb", "date": [2027]}', "is not a date"),
    ],
)
def test_a_bad_value_spoils_its_row_and_says_why(text, problem):
    assert problem in read(text).rows[0].problem


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04...", "not a workbook, or it is damaged"),
        (CLEAN.replace("Plus", "Plus\0"), "Line 3: It holds a NUL"),
        (b"\x89PNG\r\n\x1a\n", "not a text file"),
        (f'board,title\n{A},"Open\n{B},Plus\n', "Row 2 opens a double quote"),
        (f"board,title,Title\n{A},a,b", "2 columns named title"),
        (f"{A},2027-03-14,Corners\n{B},2027-03-15,Plus", "needs a header row"),
        (f"puzzle text,date\n{A},2027-03-14", "needs a header row"),
        (LINES + "{board}\n" + LINES, "Line 3: This is not valid JSON at column 2"),
        (LINES[:-3], "Line 2|cut short"),
        ('[{"board": "bb/bb"},\n', "cut short"),
        ("My boards\n" + LINES, "Line 1"),
        pytest.param('{"board": ' + "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("board\n" + f"{B}\n" * (MAX_ROWS + 1), "more than 20,000", id="rows"),
        pytest.param(LINES * (MAX_ROWS // 2 + 1), "more than 20,000", id="lines"),
        pytest.param(f"{B}\n" * (MAX_ROWS + 1), "more than 20,000", id="boards"),
        pytest.param(b"b" * (MAX_BYTES + 1), "larger than 10 MB", id="bytes"),
    ],
)
def test_an_unreadable_file_is_refused_in_one_line(data, problem):
    with pytest.raises(FileProblem, match=problem) as refusal:
        read(data)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("header", ["board\n", ""])
def test_the_row_limit_itself_is_allowed(header):
    assert len(read(header + f"{B}\n" * MAX_ROWS).rows) == MAX_ROWS


@pytest.mark.parametrize("encoding", ["klingon", "hex", "ascii"])
def test_a_wrong_encoding_is_named(encoding):
    with pytest.raises(FileProblem, match=encoding):
        read(CLEAN, encoding=encoding)


def test_captioned_grids_are_not_cut_into_a_table():
    labelled = "".join(f"Row {n}: {row}\n" for n, row in enumerate(A.split("/"), 1))
    assert [row[0] for row in facts(f"Board:\n{labelled}")] == [A]
    two = f"Puzzle (easy)\n{A}\n\nPuzzle 2, intermediate:\n{B}\n".replace("/", "\n")
    assert [row[0] for row in facts(two)] == [A, B]


def test_keys_beside_a_list_hold_for_its_puzzles_or_are_reported():
    puzzles = [A, {"board": B, "Wrap": False, "author": "Bo"}]
    file = read(json.dumps({"wrap": True, "author": "Al", "date": "2027", "puzzles": puzzles}))
    assert [(row.board.wrap, row.author) for row in file.rows] == [(True, "Al"), (False, "Bo")]
    assert file.notices == ["Columns passed over: 'date'."]


def test_an_object_is_read_by_its_own_board_size_and_colour():
    flat = {"board": [1] + [0] * 35, "width": 4, "height": 9, "black": "0", "data": []}
    assert [row[0] for row in facts(json.dumps(flat))] == ["wbbb" + "/bbbb" * 8]


def test_two_stray_quotes_do_not_hide_a_row():
    (row,) = read(f'board,title\n{A},"Big one\n{B},"x" y\n').rows
    assert "stray double quote" in row.problem
