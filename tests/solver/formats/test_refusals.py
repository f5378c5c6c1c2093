import pytest

from solver import Board, BoardError, formats


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wbbb\nwbb\nbbww\nwwbb", "Line 2: Row 2 has 3 cells"),
        ("wbb\nwbbw\nbbww\nwwbb", "Line 1: Row 1 has 3 cells, but row 2 has 4"),
        ("Title\n\nwbbb\nwbbw\nbbww\nw", "Line 6: Row 4 has 1 cell,"),
        ("wbbb/wbb/bbww/wwbb", "Line 1: Row 2 has 3 cells"),
        ("wbbb//bbww", "Row 2 has 0 cells"),
        ("10\n0110\n1100\n0011", "Row 1 has 2 cells"),
        ("[[0, 1],\n [1]]", "Line 2: Row 2 has 1 cell"),
        ("wbbb\nwb bw\nbbww\nwwbb", "Line 2: .* unevenly spaced"),
        ("wbbb\nwbqw\nbbww\nwwbb", "Line 2: Row 2, column 3: 'q'"),
        ("wbqb\nwbbw\nbbww\nwwbb", "Line 1: Row 1, column 3: 'q'"),
        ("qqqq\nwbbw\nbbww\nwwbb", "Line 1: Row 1, column 1: 'q'"),
        ("wbbb\nwbbw\nbbww\nabcx", "Line 4: Row 4, column 1: 'a'"),
        ("wbbb/wbqw/bbww/wwbb", "Row 2, column 3: 'q'"),
        ("0111\n0120\n1100\n0011", "Line 2: Row 2, column 3: '2'"),
        ("0121\n0110\n1100\n0011", "Line 1: Row 1, column 3: '2'"),
        ("1121\n0110\n1100\n0011", "Line 1: Row 1, column 3: '2'"),
        ("011\n110\n201", "Line 3: Row 3, column 1: '2'"),
        ("#DIV/0!;1;1\n0;1;1\n1;1;0", "Line 1: Row 1, column 1: '#DIV/0!'"),
        ("approx 0;1;1\n0;1;1\n1;1;0", "Line 1: Row 1, column 1: 'approx 0'"),
        ("0,1,1\n0,1,1\n1,1,2027-01-01", "Line 3: Row 3, column 3: '2027-01-01'"),
        ("2222\n0110\n1100\n0011", "Line 1"),
        ("0111\n0110\n2222\n0011", "Line 3: Row 3, column 1: '2'"),
        ("0,1,1\n0,null,1\n1,1,0", "Row 2, column 2: 'null'"),
        ("0,1,1\n0,1,1\n1,1,unknown", "Row 3, column 3: 'unknown'"),
        ("0,1\n1,null", "Row 2, column 2: 'null'"),
        ("0,1,1\nnull,null,null\n1,1,0", "Row 2, column 1: 'null'"),
        ("[[0,1],[1,null]]", "Row 2, column 2: 'null'"),
        ("0,1,1\n0,,1\n1,1,0", "Row 2, column 2: the cell is empty"),
        ("X X\n XX", "left blank"),
        ("X  \n  X", "left blank"),
        ("XX X\nXXXXX", "Row 2 has 5 cells"),
        ('{"width": 3, "height": 3, "board": "bw/ww"}', "The size is 3×3"),
        ("X,X,\n,X,X", "left blank"),
        ("#OOO\n#OO#\nOO##\n##OO", "'#' and 'O' are used both ways round.*--black O"),
        ("pq\nqq", "which of 'p' and 'q' is black"),
        ("qq\nqq", "whether 'q' is black or white"),
        ("wwww\nwwqw", "which of 'q' and 'w' is black"),
        ("5 5\n0 1\n1 1", "Line 1: The size is 5×5, but the board is 2×2"),
        ("3\nbw\nww\n\nbb\nww", "Line 1: It announces 3"),
        ("bw\nww\n\n4 4", "Line 4: No board follows"),
        ("", "no board"),
        (" \n\n", "no board"),
        ("[]", "no board"),
        ("hello there", "Line 1: 'hello there' is not a board"),
        ("__/__", "all holes"),
        ("bw\n\0", "Line 2: .*NUL"),
        ("bw/w\ud800", r"'\\ud800'"),
        ("[[0, 1], [1, 0]", "never closed"),
        ("[[0, 1], [1, 0]]]", "closes nothing"),
        ("[[0, 1], 1, 0]", "outside the rows"),
        ("[[0, 1], []]", "empty list"),
        ('{"board": "bw/ww",\n"wrap": yes}', "Line 2: This is not valid JSON"),
        ('{"board": "bw/ww"}\n{"board": "bw/w"}', "Line 2: Row 2 has 1 cell"),
        ('{"board": "bw/ww", "wrap": "maybe"}', "true or false"),
        ('{"board": "bw", "shapes": [[0]]}', "2 lists"),
        ('{"title": "Monday"}', 'no "board"'),
        ('{"boards": []}', "no board"),
        ("{'board': 'bw/ww'}\n{'board': 'bw/w'}", "Line 2: Row 2 has 1 cell"),
        ("{'board': 'bw/ww',\n'wrap': maybe}", "Line 2: This is not valid"),
        ("[0,1,1]  [1,1,1]\n[0,1,0]  [1,0,1]", "Line 1: .*side by side"),
        ("011 111\n010 101\n110 001", "Line 1: .*side by side"),
        ("01   11   10\n10   00   11", "Line 1: .*side by side"),
        ("----\n-XXX\n-XX-\nXX--\n--XX", "Line 1: .*a rule or white tokens.*4x5"),
        ("Easy\n---\n-XX\nX-X\nXX-\n---", "Line 2: .*a rule or white"),
        ("-XX\nX-X\nXX-\n---\nXXX\nXXX\nXXX", "Line 4: .*a rule or white"),
        ("-XX\n---\nX-X\n---\nXX-", "Line 2: .*a rule or white"),
        ("|-|X|X|\n|-|-|-|\n|X|-|X|\n|X|X|-|", "Line 2: .*a rule or white"),
        ("- - X X\n- X - X\n- X X -", "Line 1: .*bullets or white tokens.*4x3"),
        ("Please solve 0111\n0110", "Line 1: '0111' could be a row"),
        ("Please solve 011\n010\n110\n001", "Line 1: '011' could be a row"),
        ("Solve 0111\n0110\n1100\n0011", "Line 1: '0111' could be a row"),
        ("-XXX\n-XX- this one", "Line 2: '-XX-' could be a row"),
        ("#..# top row\n.#..", "Line 1: '#..#' could be a row"),
        ("Board: wbqb\nwbbw\nbbww\nwwbb", "Line 1: 'wbqb' .*third symbol"),
        ("wbbb\nwbbw\nbbww\nwwqb (last row)", "Line 4: 'wwqb' .*third symbol"),
        ("First row: 0 1 2\n0 1 1\n1 1 0\n0 0 1", "Line 1: '0 1 2' .*third symbol"),
        ("Board: 011\n0110\n1100\n0011", "Line 1: '011' .*3 cells, not 4"),
    ],
)
def test_a_refusal_gives_the_line_and_the_cause(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse_all(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(("b" * 33 + "\n") * 33, "not 33×33", id="33×33"),
        pytest.param(("1 " * 36 + "\n") * 36, "not 36×36", id="36×36"),
        pytest.param(("1" * 36 + "\n") * 5, "not 36×5", id="36×5"),
        pytest.param("bw\n" * 33, "not 2×33", id="tall"),
        pytest.param("b" * 33, "too many for one row", id="wide"),
        pytest.param("1" * 33 * 33, "not 33×33", id="flat"),
        pytest.param("bw" * 400_000, "too many", id="long line"),
        pytest.param("b" * 1_000_001, "1,000,000 characters", id="characters"),
        pytest.param("b\n" * 200_000, "lines", id="lines"),
        pytest.param("bw/ww\n" * 10_001, "10,000 boards", id="boards"),
        pytest.param("[" * 1000, "too deeply", id="deep list"),
        pytest.param("[]" * 200_000, "too many brackets", id="many lists"),
        pytest.param('{"board":' + "[" * 100_000, "too deep", id="deep JSON"),
        pytest.param('{"board":' + "1" * 100_000 + "}", "too long", id="long number"),
    ],
)
def test_limits(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse_all(text)


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("divider", ["   ", "\t", "|", " | ", " │ "])
@pytest.mark.parametrize("height", [2, 3, 4])
def test_boards_side_by_side_are_refused(between, divider, height):
    rows = [between.join(row) for row in ("011", "010", "110", "001")[:height]]
    with pytest.raises(BoardError, match=r"Line 2: .*side by side"):
        Board.parse_all("Monday\n" + "\n".join(row + divider + row[::-1] for row in rows))


def test_a_caller_can_scale_the_limits():
    assert len(formats.read("bw/ww\n" * 10_001, scale=2)) == 10_001


@pytest.mark.parametrize("line", ["bw" * 300, "1x1:8,8 " * 300])
def test_parse_stops_early_in_text_too_long_for_one_board(line):
    with pytest.raises(BoardError, match="far more text"):
        Board.parse((line + "\n") * 400)


def test_parse_takes_one_board():
    with pytest.raises(BoardError, match="more than one board"):
        Board.parse("bw/ww\nbb/ww")


def test_the_black_symbol_must_be_on_the_board():
    with pytest.raises(BoardError, match="'X', but the board holds '0' and '1'"):
        Board.parse("01\n11", black="X")


@pytest.mark.parametrize("data", [b"PK\x03\x04\xb5sheet", b"\x89PNG\r\n\x1a\n", b"\xff\xfeb"])
def test_a_file_that_is_not_text(data):
    with pytest.raises(BoardError, match="not a text file"):
        formats.decode(data)


@pytest.mark.parametrize("title", ["BMW club", "MZ", "GIF89a fans", "ID3 day"])
def test_a_title_that_begins_like_a_binary_file_is_a_title(title):
    text = f"{title}\nbbw\nbww\nwww\n"
    assert str(Board.parse(formats.decode(text.encode()))) == "bbw/bww/www"
