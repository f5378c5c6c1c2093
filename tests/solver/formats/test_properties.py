import json
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import Board, BoardError, formats, solve
from tests.solver.strategies import boards

plain_boards = boards(max_side=32, max_cells=1024, shapes=False) | boards(shapes=False)
FRAGMENTS = [
    *"bw_01#.xO24 \t\n/,;|:=-+[](){}\"'%\\é⬛\0\ud800",
    *["\n\n", "true", "Row 1:", "2x2", "2x2:edb7,9", '{"board":', '"shapes":', "---", "1 2 3"],
]


@given(plain_boards, st.sampled_from("/\n"))
def test_a_boards_own_text_round_trips(board, joint):
    assert Board.parse(joint.join(board.rows), wrap=board.wrap) == board


@given(st.lists(boards(), min_size=1, max_size=4))
def test_printed_results_round_trip(several):
    text = "\n".join(json.dumps(solve(board).as_json()) for board in several)
    assert Board.parse_all(text) == several


@settings(max_examples=300)
@given(
    plain_boards, st.sampled_from(["01", ".#", "-X", "○●"]), st.sampled_from(["", " ", ",", "\t"])
)
def test_other_symbols_and_separators_round_trip(board, pair, between):
    assume(board.height > 1 and {"b", "w"} <= set(str(board)))
    text = "\n".join(between.join(row) for row in board.rows).translate(str.maketrans("wb", pair))
    try:
        parsed = Board.parse(text, wrap=board.wrap)
    except BoardError as error:
        if board.width == board.height or "The dashes could be" not in str(error):
            raise
        parsed = Board.parse(f"{board.width}x{board.height}\n{text}", wrap=board.wrap)
    assert parsed == board


@settings(max_examples=300)
@given(boards(max_side=6, max_cells=36, shapes=False), st.sampled_from(["wb", "01"]), st.randoms())
def test_a_damaged_row_is_never_dropped(board, pair, rng):
    assume(min(board.width, board.height) > 2 and min(map(str(board).count, "bw")) > 1)
    rows = [list(row.translate(str.maketrans("wb", pair))) for row in board.rows]
    rows[rng.randrange(board.height)][rng.randrange(board.width)] = rng.choice(["q", "7", "", "qq"])
    with pytest.raises(BoardError):
        Board.parse_all("\n".join(map("".join, rows)))


@settings(max_examples=600)
@given(
    st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join),
    st.none() | st.text(max_size=2),
)
def test_any_text_gives_boards_or_one_printable_line(text, black):
    try:
        outcome = [str(board) for board in Board.parse_all(text, black=black)]
    except BoardError as error:
        outcome = [str(error)]
    assert outcome
    assert all(line.isprintable() for line in outcome)


@given(st.binary())
def test_any_bytes_give_boards_or_the_parsers_own_error(data):
    with suppress(BoardError):
        text = formats.decode(data)
        assert formats.read(text)
        assert "\0" not in text
