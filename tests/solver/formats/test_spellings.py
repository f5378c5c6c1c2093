"""Ordinary ways to write a board all read as the clean one."""

import json

import numpy as np
import pytest

from solver import Board, BoardError, formats
from tests.solver.strategies import SAMPLE, all_black

BITS = [[int(cell == "b") for cell in row] for row in SAMPLE.rows]


def grid(white="0", black="1", between="", before="", after="", joint="\n"):
    """`before` may hold {0}, {1} or {2}: the row's number from 0 or from 1, or its letter."""
    return joint.join(
        before.format(y, y + 1, "ABCD"[y]) + between.join((white, black)[x] for x in row) + after
        for y, row in enumerate(BITS)
    )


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


@pytest.mark.parametrize(
    ("text", "black"),
    [
        (grid("#", "O"), "O"),
        (grid("1", "0"), "0"),
        (grid("p", "q"), "Q"),
        (grid("2", "3", " "), "3"),
        (grid("🟩", "🟥"), "🟥"),
        (grid("red", "blue", ","), "blue"),
        ("bwww/bwwb/wwbb/bbww", "w"),
    ],
)
def test_the_caller_can_say_which_is_black(text, black):
    assert Board.parse(text, black=black) == SAMPLE


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("b", "b"),
        ("1", "b"),
        ("wbbw", "wbbw"),
        ("b\nw\nb", "b/w/b"),
        ("0 1 1", "wbb"),
        ("[[0, 1, 1, 0]]", "wbbw"),
        ("[[0], [1], [1], [0]]", "w/b/b/w"),
        ("1 1\n0 1", "bb/wb"),
        ("10\n11", "bw/bb"),
        ("10 11", "bw/bb"),
        ("2 2\n1 1\n0 1", "bb/wb"),
        ("2\n10\n11", "bw/bb"),
        ("2 3\n1 0 1\n0 0 1", "bwb/wwb"),
        ("3x2\n101001", "bwb/wwb"),
        ("Sunday\n100001\n011110", "bwwwwb/wbbbbw"),
        ("----\n-XX-\n----", "wwww/wbbw/wwww"),
        ("---\n---", "www/www"),
        ("+-+\n+++\n---", "bwb/bbb/www"),
        ("XXX\nXXX\n---", "bbb/bbb/www"),
        ("###\n# #".replace(" ", "."), "bbb/bwb"),
        ("...\n...", "www/www"),
        ("___\nb_w\n___", "___/b_w/___"),
        ("1 _ 0\n0 1 _", "b_w/wb_"),
        ("b_b\n_b_", "b_b/_b_"),
        ("3 b w\n2 w w\n1 w b", "bw/ww/wb"),
        (str(np.ones(49, int)), str(all_black(7))),
        ('{"width": 3, "height": 2, "board": [1, 0, 0, 0, 0, 1]}', "bww/wwb"),
        ('{"width": 2, "height": 2, "board": "bwwb"}', "bw/wb"),
        ("Level 101\n100\n001\n010", "bww/wwb/wbw"),
        ("Level 10\n10\n00\n01", "bw/ww/wb"),
        ("Puzzle 001\n100\n001", "bww/wwb"),
        ("10\n01\nPress 1 1", "bw/wb"),
        ("*** Easy ***\n*..\n..*", "bww/wwb"),
        ("Difficulty: ***\n*..\n..*\n.*.", "bww/wwb/wbw"),
        ("#..#  <- top row\n.#..", "bwwb/wbww"),
        ("### Easy\n#..\n.#.", "bww/wbw"),
        ("Board: wbbw\nwwww", "wbbw/wwww"),
        ("2 2\n1 1\n0 0", "bb/ww"),
        ("3x4\n---\n-XX\nX-X\nXX-", "www/wbb/bwb/bbw"),
        ("4x3\n- - X X\n- X - X\n- X X -", "wwbb/wbwb/wbbw"),
        ("- X X\n---\nX - X", "wbb/www/bwb"),
        ("4x2\n0 1  1 1\n1 0  0 1", "wbbb/bwwb"),
        ("-1 -1  1 -1\n 1 -1  1 -1", "wwbw/bwbw"),
        ("Monday 101\n100\n001\n010", "bww/wwb/wbw"),
        ("Lights Out 2011\n1000\n0010", "bwww/wwbw"),
        ("Saved at 10:10\n10000\n00100", "bwwww/wwbww"),
        ("Board 1 of 10\n10\n01", "bw/wb"),
        ("Daily puzzle 102\n100\n001", "bww/wwb"),
        ("Please solve 011\n\n100\n001", "bww/wwb"),
        ("b" * 36, str(all_black(6))),
    ],
)
def test_small_thin_and_one_colour_boards(text, rows):
    assert str(Board.parse(text)) == rows


@pytest.mark.parametrize(
    "template",
    [
        "{0}\n\n{1}",
        "2\n{0}\n\n{1}",
        "2\n{0}\n{1}",
        "4 4\n{0}\n4 4\n{1}",
        "4\n{0}\n4\n{1}",
        "1\n{0}\n\n2\n{1}",
        "Board 1\n{0}\nBoard 2\n{1}",
        "# first\n{0}\n# second\n{1}",
        "{0}\n---\n{1}",
        "{2}\n{3}",
        "{2} is for Monday\n{3}",
        "1. {2}\n2. {3}",
        "Monday: {2}\nTuesday: {3}",
        '["{2}", "{3}"]',
        "{4}\n{5}",
        "[{4}, {5}]",
        '{{"board": "{2}"}}\n{{"board": {5}}}',
        '[{{"board": "{2}"}}, {{"board": "{3}"}}]',
        "[{6}]\n\n[{7}]",
    ],
)
def test_several_boards(template):
    text = template.format(
        grid(between=" "),
        grid("1", "1", " "),
        SAMPLE,
        all_black(4),
        BITS,
        [[1] * 4] * 4,
        grid(between=" ", joint=" "),
        "1 " * 16,
    )
    assert Board.parse_all(text) == [SAMPLE, all_black(4)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (grid(joint=""), "16 cells was read as 4×4"),
        ("wbbw", "read as one row"),
        (grid("_", "X"), "'_' was read as a token"),
        (grid(joint="\n\n"), "read as one board"),
        (f"Monday\n{grid()}", "Line 1 was skipped: 'Monday'"),
        (f"Board: {grid()}", "On line 1, 'Board:' was skipped"),
        ("----\n-XX-\n----", "not as a rule"),
        ("- X X - X\n- - X X X", "not as bullets"),
        ("0 1  1 1\n0 1  1 0\n1 1  0 0\n0 0  1 1", "not as boards side by side"),
        ("wbbb    wbbw", "a whole board of 2 rows"),
        ("3x2\n101001", "3 wide and 2 high"),
        ("0;1;\n1;1;\n1;0;", "An empty column was left out, so the board is 2×3"),
        ("bww\n___\nbww\nwww", "underscores on line 2 were read as a row"),
        (",0,1\n,1,1\n,1,0", "An empty column was left out, so the board is 2×3"),
    ],
)
def test_a_guess_is_noted(text, note):
    (noted,) = formats.read_one(text).notes
    assert note in noted


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0 = black\n00\n00", "bb/bb"),
        ("0 = black\n11\n11", "ww/ww"),
        ("1 = white\n11\n11", "ww/ww"),
        ("1 = white\n00\n00", "bb/bb"),
        ("0 = black\n010\n111\n110", "bwb/www/wwb"),
        ("b = white\nbb\nbb", "ww/ww"),
    ],
)
def test_a_key_to_one_symbol_decides_small_and_one_colour_boards(text, rows):
    assert str(Board.parse(text)) == rows


def test_a_dark_board_that_lacks_the_given_black_is_noted():
    reading = formats.read_one("XXX/XXX", black="#")
    assert (reading.black, len(reading.notes)) == (0, 1)
    assert "No cell is '#'" in reading.notes[0]


def test_blanc_and_noir_are_not_guessed_at():
    with pytest.raises(BoardError, match="'B' and 'N' are used both ways round"):
        Board.parse(grid("B", "N"))
    assert Board.parse(grid("B", "N"), black="N") == SAMPLE


def test_a_lab_link_keeps_its_wrap_and_flip_shapes():
    assert Board.parse(f"https://example.org/lab/?board={SAMPLE}&wrap=1").wrap
    shaped = Board.parse("https://example.org/lab/?board=bw/wb&shapes=0.3-1-2-")
    assert shaped == Board.from_rows(["bw", "wb"], shapes=[[0, 3], [1], [2], []])


def test_a_python_dict_can_wrap():
    assert Board.parse(repr({"board": SAMPLE.rows, "wrap": True})).wrap


@pytest.mark.parametrize("joint", [" ", "  ", "|", ","])
def test_square_boards_one_to_a_line_are_not_side_by_side(joint):
    assert Board.parse_all(f"{grid(joint=joint)}\n" * 2) == [SAMPLE, SAMPLE]


def test_a_clean_board_has_no_notes():
    assert formats.read_one(grid()).notes == ()


def test_dashes_under_a_size_are_a_board():
    boards = Board.parse_all("3x1\n---\n2x2\nX-\n-X")
    assert list(map(str, boards)) == ["www", "bw/wb"]
