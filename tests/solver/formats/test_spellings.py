"""Ordinary ways to write a board all read as the clean one."""

import json

import numpy as np
import pytest

from solver import Board, formats
from tests.solver.formats.grids import BITS, grid
from tests.solver.strategies import SAMPLE

SYMBOLS = "wb WB 01 .# -X .x OX ox .O .* -+ _X _# FT NY ⬜⬛ ○● □■ ⚪⚫ ░█ ０１"
WORDS = [
    ("false", "TRUE"),
    ("white", "black"),
    ("Off", "On"),
    ("no", "yes"),
    ("0.0", "1.0"),
    ("-1", "1"),
]
TITLES = [
    "Monday warm-up",
    "Easy",
    "Board 1",
    "Level 10 (hard)",
    "Puzzle #101",
    "[Monday]",
    "# a comment",
    "// exported 2027-01-01 10:10",
    "2027-01-01",
    "01/01/2027",
    "Par: 1",
    "Board:",
    "My 4x4 board, from Bob",
    "b = black, w = white",
    "sep=;",
    "Übung für Montag",
    "==========",
    "----------",
    "(from the newspaper)",
]
LAYOUTS = [
    grid(joint="/"),
    grid(joint=" / "),
    grid(joint=" "),
    grid(joint=","),
    grid(joint="|"),
    grid(joint=";"),
    grid(joint=""),
    grid(joint="\\n"),
    grid(joint="\r"),
    grid(joint="\r\n"),
    grid(joint="\r\r\n"),
    grid(joint="\n\n"),
    grid(joint="/\n"),
    grid(between=" ", joint="; "),
    grid(between=",", joint=" / "),
    grid(between=",", joint=","),
    grid(between="/"),
    grid(between=",", after=","),
    grid(between=",", before=",,", after=",,"),
    grid(between='","', before='"', after='"'),
    grid(before='"', after='",'),
    grid(before="\t  ", after="  "),
    grid(before="> "),
    grid(before="[", between=", ", after="],"),
    grid(before="(", between=",", after=")", joint=" "),
    grid(before="[", between="][", after="]"),
    grid(before="{1} "),
    grid(before="{1}. "),
    grid(before="{1}: ", between=" "),
    grid(before="Row {1}: "),
    grid(before="{2} ", between=" "),
    grid(before="{1} | ", between=" "),
    grid(after="  # a row"),
    grid("⬜\ufe0f", "⬛\ufe0f"),
    grid(between="\xa0"),
    f"\n\n{grid()}\n\n\n",
    f"\ufeff{grid()}\x1a",
    f"“{grid(joint='/')}”",
    f"```text\n{grid()}\n```",
    f"Monday: {grid(joint='/')}",
    "wbbb\nwbbw\n\nbbww\nwwbb",
    "wbbb\nWBBW\nbbww\nWwBb",
    "wbbb\n# the middle\nwbbw\nbbww\nwwbb",
    *(
        f"{size}\n{grid(between=' ')}"
        for size in ("4 4", "4x4", "4 × 4", "4,4,,", "4", "1", "1\n4 4")
    ),
    f"Size: 4x4\n\n{grid()}",
    f"1\n{grid()}",
    f"4 4\n{grid(joint='')}",
    f"  1 2 3 4\n{grid(before='{1} ', between=' ')}",
    f",0,1,2,3\n{grid(before='{0},', between=',')}",
    f"0,1,2,3\n{grid(between=',')}",
    f"  A B C D\n{grid('w', 'b', before='{1} ', between=' ')}",
    f"col1,col2,col3,col4\n{grid(between=',')}",
    f"| a | b | c | d |\n|---|---|---|---|\n{grid('-', 'X', ' | ', '| ', ' |')}",
    f"+----+\n{grid('-', 'X', before='|', after='|')}\n+----+",
    grid(between=" | ", before="| ", after=" |", joint="\n+---+---+---+---+\n"),
    f"┌────┐\n{grid('○', '●', before='│', after='│')}\n└────┘",
    json.dumps(BITS),
    json.dumps(BITS, indent=2),
    json.dumps([BITS]),
    json.dumps(np.ravel(BITS).tolist(), indent=2),
    json.dumps(np.array(BITS, bool).tolist()),
    json.dumps(SAMPLE.rows),
    json.dumps(SAMPLE.rows, indent=2),
    json.dumps([list(row) for row in SAMPLE.rows], indent=1),
    json.dumps([str(SAMPLE)]),
    json.dumps({"title": "A [small] one", "board": BITS}, indent=2),
    json.dumps({"boards": [{"Rows": str(SAMPLE)}]}),
    json.dumps({"board": "\n".join(SAMPLE.rows)}),
    f"// saved today\n{json.dumps(SAMPLE.as_json())}",
    grid("0E+00", "1.00e+00", ";"),
    f"board = {BITS};",
    f"board = [  # Monday\n{grid(before='[', between=',', after='],  # a row')}\n]",
    f"int grid[4][4] = {str(BITS).replace('[', '{').replace(']', '}')};",
    f"np.array({BITS})",
    str(tuple(map(tuple, BITS))),
    str(np.array(BITS)),
    str(np.array(BITS, float)),
    repr(np.array(BITS, bool)),
    repr(np.array(BITS, np.uint8)),
    f"[{grid(between=' ', joint='; ')}]",
    f"[{grid(between=' ', joint=';' + chr(10))}]",
    f"[{grid(between=' ')}]",
    f"```{grid()}```",
    f"```{grid('w', 'b')}\n```",
    f"```{SAMPLE}```",
    f"{SAMPLE}.",
    f"4 4\n{grid()}\n0 0",
    f"4\n{grid('w', 'b')}\n0",
    f"1.\n{grid('.', '#')}",
    f"1 = white, 0 = black\n{grid('1', '0')}",
    f"{grid('#', 'O')}\n\n# black is 'O' and white is '#'",
    *(
        f"{key}\n{grid('1', '0')}"
        for key in ("0 = black", "0 is black", "# 1 means white", "(0 = black)", "white: 1")
    ),
    f"white: 1\nblack: 0\n{grid('1', '0')}",
    f"Board A is black\n{grid()}",
    f"black: 9, white: 7\n{grid()}",
    f"N = black\n{grid('B', 'N')}",
    " ____\n" + grid("w", "b", before="|", after="|"),
    "______\n" + grid("w", "b", before="|", after="|") + "\n______",
    " _ _ _ _\n" + grid("_", "X", "|", before="|", after="|"),
    repr([row.encode() for row in SAMPLE.rows]),
    repr(str(SAMPLE).encode()),
    f"https://example.org/lab/?board={SAMPLE}",
    f"Try http://127.0.0.1:8000/lab/?board={str(SAMPLE).replace('/', '%2F')}&wrap=0.",
    repr([", ".join(row) for row in SAMPLE.rows]),
    f">>> b\n{np.array(BITS)!r}",
    f">>> b = {BITS}",
    f"np.array({BITS}, np.uint8)",
    grid(before="- "),
    grid("w", "b", after="  // r1"),
    "board = [\n" + grid(before='"', after='",  # 1') + "\n]",
    grid("w", "b", before='  - "', after='"'),
    grid(between=", ", before="- [", after="]"),
    grid(between=" | ", before="| **{1}** | ", after=" |"),
    grid(between=" & ", after=" \\\\"),
    grid("-", "X", " & ", after=" \\\\"),
    grid(after="<br>"),
    grid(before='"', after='\\n" +'),
    grid("░░", "██"),
    grid("☐", "☑"),
    grid("-1", "+1", " "),
    "     [,1] [,2] [,3] [,4]\n" + grid(between="    ", before="[{1},]    "),
    "4 w b b b 4\n3 w b b w 3\n2 b b w w 2\n1 w w b b 1",
    repr(list(np.array(BITS))),
    repr([list(row) for row in np.array(BITS)]),
    repr([list(row) for row in np.array(BITS, bool)]),
    repr(np.array([list(row) for row in SAMPLE.rows])),
    json.dumps({"board": grid("1", "0"), "black": "0"}),
    repr({"board": list(SAMPLE.rows), "wrap": False}),
    repr({"title": 'Bob\'s "True" (#1)', "rows": SAMPLE.rows, "shapes": None}),
    repr([{"board": grid(".", "#")}]),
    f"puzzle = {{\n  'board': {BITS},  # Bob's\n}}",
    f'{{"board": "{SAMPLE}", "wrap": False}}',
    f"# {{'board': 1}}\n{grid()}",
    f"-------\n{grid('-', 'X', ' ')}\n-------",
    f"----\n{grid('-', 'X', ' ')}",
    f"----\n\n{grid('-', 'X')}\n\n---",
    f"------\n{grid('-', 'X', before='|', after='|')}\n------",
    grid("-", "X", " ", joint="\n-------\n"),
    grid("-", "X", " | ", "| ", " |").replace("\n", "\n|-|-|-|-|\n", 1),
]


@pytest.mark.parametrize("between", ["", " ", ",", ", ", ";", "\t", "|"])
@pytest.mark.parametrize("pair", SYMBOLS.split())
def test_symbols_and_separators(pair, between):
    assert Board.parse(grid(*pair, between)) == SAMPLE


@pytest.mark.parametrize("between", [" ", ",", "; ", "\t"])
@pytest.mark.parametrize("pair", WORDS, ids="-".join)
def test_words(pair, between):
    assert Board.parse(grid(*pair, between)) == SAMPLE


@pytest.mark.parametrize("text", LAYOUTS)
def test_layouts(text):
    assert Board.parse(text) == SAMPLE


@pytest.mark.parametrize(
    "template",
    ["Board: {}", 'board = """{}', "Please solve {}", "{}  <- this row", "{} (par 3)", "{} # ok"],
)
@pytest.mark.parametrize("place", range(4))
def test_a_row_with_words_beside_it_is_kept(template, place):
    for board in (grid(), grid("w", "b"), grid("-", "X")):
        rows = board.split("\n")
        rows[place] = template.format(rows[place])
        assert Board.parse("\n".join(rows)) == SAMPLE


@pytest.mark.parametrize("title", TITLES)
def test_titles_and_footers(title):
    for board in (grid(), grid("w", "b"), grid(".", "#", " "), str(SAMPLE), json.dumps(BITS)):
        for gap in ("\n", "\n\n"):
            assert Board.parse(title + gap + board) == SAMPLE
            assert Board.parse(board + gap + title) == SAMPLE


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "utf-32-le",
        "utf-32-be",
        "cp1252",
    ],
)
def test_encodings(encoding):
    text = "Übung\r\n" + grid("·", "×")
    assert formats.decode(text.encode(encoding)) == text
    assert Board.parse(text) == SAMPLE


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_whole_file_decides_its_encoding(encoding):
    text = f"{SAMPLE}\n" * 20_000 + "Café"
    assert formats.decode(text.encode(encoding)) == text


def test_a_lab_link_keeps_its_wrap_and_flip_shapes():
    assert Board.parse(f"https://example.org/lab/?board={SAMPLE}&wrap=1").wrap
    shaped = Board.parse("https://example.org/lab/?board=bw/wb&shapes=0.3-1-2-")
    assert shaped == Board.from_rows(["bw", "wb"], shapes=[[0, 3], [1], [2], []])


def test_a_python_dict_can_wrap():
    assert Board.parse(repr({"board": SAMPLE.rows, "wrap": True})).wrap
