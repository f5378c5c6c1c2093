"""Text that could be read two ways: what decides it, and the note that says so."""

import numpy as np
import pytest

from solver import Board, BoardError, formats
from tests.solver.formats.grids import grid
from tests.solver.strategies import SAMPLE, all_black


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


def test_a_clean_board_has_no_notes():
    assert formats.read_one(grid()).notes == ()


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
