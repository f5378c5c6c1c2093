"""`solve`, the lab and the import find the same boards in a file, or the same fault."""

import io
import json
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from puzzles.desk.transfer.files import reading
from puzzles.lab.api.solving import MAX_BOARDS_READ
from solver import Board, formats
from solver.formats.records import FileProblem
from solver.shapes import with_shape

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

PLUS, CORNER = "wbw/bbb/wbw", "bbw/bww/www"
BITS = "[[0,1,0],[1,1,1],[0,1,0]]"
RNG = Random(1)
CONTEST = ["/".join("".join(RNG.choices("wb", k=5)) for _ in range(5)) for _ in range(101)]


def shaped(rows, name, wrap=False):
    board = Board.parse(rows, wrap=wrap)
    return Board(with_shape(board.geometry, name), board.black)


FILES = {
    "a contest": (
        "".join(f"case{n}/{rows}/" for n, rows in enumerate(CONTEST, 1)).translate(
            str.maketrans("wb/", "01\n")
        ),
        CONTEST,
    ),
    "levels in a wrapper": (
        '{"Levels": [{"Name": "A", "Board": [0,1,0,1,1,1,0,1,0]}, {"Board": [1,1,0,1,0,0,0,0,0]}]}',
        [PLUS, CORNER],
    ),
    "keys beside the list": (
        '{"width":2,"height":3,"black":"0","puzzles":["01/11/11"]}',
        ["bw/ww/ww"],
    ),
    "numbers as text and text as a number": (
        '{"width": "2", "height": 3.0, "black": 0, "board": [0, 1, 1, 1, 1, 1]}',
        ["bw/ww/ww"],
    ),
    "a count of black tokens": (f'{{"board": {BITS}, "black": 5}}', [PLUS]),
    "an object in a cell": (
        f'title\tboard\nPlus\t{{"board": "{PLUS}", "wrap": true}}',
        [Board.parse(PLUS, wrap=True)],
    ),
    "a python dict": ("{'board':'wb/bw'}", ["wb/bw"]),
    "a script": (f'/**\n * my levels\n */\nconst levels = [\n {{"board": {BITS}}},\n];\n', [PLUS]),
    "a count of rows": (f'{{"rows": 3, "puzzle": {BITS}}}', [PLUS]),
    "curly quotes in a title": (f'{{"title": "“Plus”", "board": "{PLUS}"}}', [PLUS]),
    "curly quotes for all": (f"{{“title”: “Bob's”, “board”:\xa0“{PLUS}”}}", [PLUS]),
    "no commas": (f'[\n{{"board": "{PLUS}"}}\n{{"board": "{CORNER}"}}\n]', [PLUS, CORNER]),
    "wrap as a word": (f'{{"board": "{PLUS}", "wrap": "yes"}}', [Board.parse(PLUS, wrap=True)]),
    "a c array": ('{"010", "111", "010"}', [PLUS]),
    "a row after a fence": ("```010\n111\n010\n```", [PLUS]),
    "a caption over wide rows": ("Board\n" + "0;1;0;1;1;1\n" * 6, ["/".join(["wbwbbb"] * 6)]),
    "a caption over remarks": ("Grid\nwbw  // r1\nbbb  // r2\nwbw  // r3", [PLUS]),
    "a caption with a comma": ("Puzzle, easy\n" + "010111010\n" * 9, ["/".join(["wbwbbbwbw"] * 9)]),
    "other uses of its keys": (f'{{"data": [1, 2], "grid": "plain", "rows": {BITS}}}', [PLUS]),
    "a caption between boards": (f"{PLUS}\nBoard\n{CORNER}", [PLUS, CORNER]),
    "a table": (
        f"March\nTitle;Board;Shape\nOne;{PLUS};\nTwo;{CORNER};Knight\n",
        [PLUS, shaped(CORNER, "knight")],
    ),
    "a column of flat boards": ("board\n" + "0110" * 4, ["/".join(["wbbw"] * 4)]),
    "shapes by name": (
        json.dumps({"shape": "square", "puzzles": [PLUS, {"board": PLUS, "shape": "cross"}]}),
        [shaped(PLUS, "square"), PLUS],
    ),
    "numpy's shape": (f'{{"board": {BITS}, "shape": [3, 3]}}', [PLUS]),
    "the board's own shape": (f'{{"board": {BITS}, "shape": "rectangle"}}', [PLUS]),
    "packs": (json.dumps([{"puzzles": [PLUS]}, {"boards": [{"board": CORNER}]}]), [PLUS, CORNER]),
    "arrays in an array": (json.dumps([[{"board": PLUS}], [{"board": CORNER}]]), [PLUS, CORNER]),
    "the tail of an array": (f'{{"board": "{PLUS}"}},\n{{"board": "{CORNER}"}}\n]', [PLUS, CORNER]),
    "lists of other things": (f'{{"data": [], "levels": ["easy"], "grid": {BITS}}}', [PLUS]),
    "a caption of two headings": ("Puzzle, day\n0110\n1001\n1111", ["wbbw/bwwb/bbbb"]),
    "flat boards and no titles": ("board,title\n010111010\n110100000", [PLUS, CORNER]),
    "a link": (
        f"https://example.org/lab/?board={PLUS}&wrap=1&shape=diagonal",
        [shaped(PLUS, "diagonal", wrap=True)],
    ),
}
FAULTS = {
    "another key": (
        f'[{{"id": "easy_01", "cells": {BITS}}}]',
        "no \"board\". It has 'id', 'cells'",
    ),
    "cut short": (f'[{{"board": "{PLUS}"}},\n{{"board":', "begins on line 1 is cut short"),
    "a fault after a comment": ('/*\n*/\n{"board": wb}', "Line 3: This is not valid JSON"),
    "an unknown shape": (f"board,shape\n{PLUS},knigt", "square, knight, not 'knigt'"),
    "an unknown shape in a link": (f"/lab/?board={PLUS}&shape=knigt", "not 'knigt'"),
    "a digit in a shape": (f'{{"board": "{PLUS}", "shape": "kn1ght"}}', "not 'kn1ght'"),
    "a board cut short": (f'{{"board": "{PLUS}"}}\n["wbw", "bbb",', "line 2 is cut short"),
    "two shapes": (
        '{"board": "bw/wb", "shape": "square", "shapes": [[0], [1], [2], [3]]}',
        "lists other flip shapes",
    ),
    "no header": (f"{PLUS},2031-04-03,Plus", "needs a header row"),
}


def from_json(described):
    return Board.from_rows(
        described["board"], wrap=described["wrap"], shapes=described.get("shapes")
    )


@pytest.fixture
def readers(client, tmp_path):
    """Each gives the boards, or its refusal."""

    def solve(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        printed = io.StringIO()
        try:
            call_command("solve", tmp_path / "file", "--json", stdout=printed, stderr=io.StringIO())
        except CommandError as refusal:
            return str(refusal)
        return [from_json(json.loads(line)) for line in printed.getvalue().splitlines()]

    def lab(text):
        answer = client.post("/api/v1/lab/read/", {"board": text}, "application/json").json()
        return answer.get("detail") or [from_json(board) for board in answer["boards"]]

    def desk(text):
        try:
            rows = reading.read(text.encode(), reading.Options()).rows
        except FileProblem as refusal:
            return str(refusal)
        return "".join(row.problem for row in rows) or [row.board for row in rows]

    return lambda text: (solve(text), lab(text), desk(text))


@pytest.mark.parametrize("name", FILES)
def test_all_find_the_same_boards(readers, name):
    text, boards = FILES[name]
    boards = [Board.parse(board) if isinstance(board, str) else board for board in boards]
    assert readers(text) == (boards, boards[:MAX_BOARDS_READ], boards)


@pytest.mark.parametrize("name", FAULTS)
def test_all_name_the_same_cause(readers, name):
    text, cause = FAULTS[name]
    assert [answer for answer in readers(text) if cause not in answer] == []


@pytest.mark.parametrize(
    "export", sorted(Path(__file__).with_name("exports").glob("1.*")), ids=lambda path: path.name
)
def test_all_read_an_export(readers, export):
    solved, in_the_lab, imported = readers(export.read_text("utf-8"))
    assert solved == in_the_lab == imported
    assert [board.wrap for board in solved] == [False, False, True, False]


@pytest.mark.parametrize("end", ["", ",\n"])
def test_an_unclosed_array_is_solved_with_a_note_but_not_imported(readers, end):
    text = f'[\n{{"board": "{PLUS}"}},\n{{"board": "{CORNER}"}}{end}'
    boards, doubt = (
        Board.parse_all(f"{PLUS}\n{CORNER}"),
        "The JSON that begins on line 1 is cut short.",
    )
    assert readers(text) == (boards, boards, doubt)
    assert [each.notes for each in formats.read(text)] == [(), (doubt,)]


@pytest.mark.parametrize(
    ("shape", "played", "note"),
    [("heart", "cross", "'heart' is not a flip shape"), ("Square", "square", "what a press turns")],
)
def test_a_shape_that_may_describe_the_board_is_noted(shape, played, note):
    (row,) = reading.read(f"board,shape\n{PLUS},{shape}".encode(), reading.Options()).rows
    assert row.board == shaped(PLUS, played)
    assert note in row.notes[0]


def test_the_lab_names_its_own_limit(readers):
    solved, in_the_lab, _ = readers(f"{PLUS}{' ' * 10_000}\n" * 3)
    assert len(solved) == 3
    assert "at most 20,000 characters" in in_the_lab
