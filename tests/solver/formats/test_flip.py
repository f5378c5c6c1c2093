from random import Random
from urllib.parse import quote

import pytest

from solver import Board, BoardError, Geometry, solve
from tests.solver.strategies import all_black, random_board


def game_id(board):
    def hexadecimal(masks):
        bits = "".join(f"{mask:0{board.geometry.size}b}"[::-1] for mask in masks)
        return "".join(f"{int(bits[i : i + 4].ljust(4, '0'), 2):x}" for i in range(0, len(bits), 4))

    matrix, grid = hexadecimal(board.geometry.flips), hexadecimal([board.black])
    return f"{board.width}x{board.height}:{matrix},{grid}"


def test_row_i_of_the_matrix_is_what_pressing_cell_i_turns():
    # 110 010 001, then 100: only the first press turns a neighbour.
    board = Board.parse("3x1:c88,8")
    assert (str(board), board.shapes) == ("bww", [[0, 1], [1], [2]])
    assert solve(board).cells == (0, 1)


@pytest.mark.parametrize(
    "board",
    [
        Board.parse("bww/wbb"),
        Board.parse("bww/wbb/www", wrap=True),
        random_board(Geometry(32, 32), Random(0)),
    ],
    ids=lambda board: str(board.geometry),
)
def test_bare_in_a_link_or_after_a_label(board):
    text = game_id(board)
    link = "https://example.org/flip.html#"
    for spelling in (text, text.upper(), link + text, link + quote(text), f"Game ID: {text}\n"):
        assert Board.parse(spelling) == board


def test_only_the_usual_cross_can_be_wrapped():
    assert Board.parse(game_id(all_black(3)), wrap=True) == all_black(3, wrap=True)
    with pytest.raises(BoardError, match="shapes of its own"):
        Board.parse("3x1:c88,8", wrap=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5x5c#12345", "seed.*game ID"),
        ("https://example.org/flip.html#5x5r%2312345", "seed.*game ID"),
        ("3x1:c8,8", "matrix has 2 hex digits, but its size needs 3"),
        ("3x1:c88", "grid has 0 hex digits"),
        ("3x1:c8g,8", "'g'"),
        ("33x1:c88,8", "not 33×1"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BoardError, match=f"Line 1: .*{cause}"):
        Board.parse(text)
