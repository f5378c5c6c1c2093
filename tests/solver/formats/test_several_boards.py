"""Where one board of a text ends and the next begins."""

import pytest

from solver import Board, BoardError
from tests.solver.formats.grids import BITS, grid
from tests.solver.strategies import SAMPLE, all_black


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


@pytest.mark.parametrize("joint", [" ", "  ", "|", ","])
def test_square_boards_one_to_a_line_are_not_side_by_side(joint):
    assert Board.parse_all(f"{grid(joint=joint)}\n" * 2) == [SAMPLE, SAMPLE]


def test_dashes_under_a_size_are_a_board():
    boards = Board.parse_all("3x1\n---\n2x2\nX-\n-X")
    assert list(map(str, boards)) == ["www", "bw/wb"]


@pytest.mark.parametrize("size", [(5, 5), (6, 6), (5, 3), (5, 7)])
@pytest.mark.parametrize(
    "titles",
    ["case1 case2 case10", "b1001 lvl01 t00010", "good off abc_10 end", "Alpha Bravo Cobweb"],
)
def test_titles_as_wide_as_their_boards(titles, size):
    width, height = size
    rows = [f"{n + 1:0{width}b}" for n in range(height)]
    first, second, third, *end = titles.split()
    lines = [first, *rows, second, *rows[::-1], third, *rows, *end]
    expected = [Board.parse("/".join(each)) for each in (rows, rows[::-1], rows)]
    assert Board.parse_all("\n".join(lines)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        "01q00 11100 01000 0q000 00000 00001",
        "title 01000 11100 hello 01000 00000",
        "case1 010 111 010 case2 010 1q1 010",
        "010 111 010 1q1 010 111 010",
        "Easy 101 001 10q 010 100",
        "Easy qqqq 0110 1100 0011 Hard qqqq 0110 1100 0011",
    ],
)
def test_a_damaged_row_is_not_taken_for_a_title(lines):
    with pytest.raises(BoardError):
        Board.parse_all("\n".join(lines.split()))
