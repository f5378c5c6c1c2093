"""Answers that other people have published."""

import json

import pytest

from solver import Board, Geometry, proofs, solve
from solver.census import census
from solver.gf2 import quiet_patterns
from tests.requirements import outside_data
from tests.solver.strategies import all_black

OEIS_A159257 = [0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0]
OEIS_A165738 = [4, 0, 8, 8, 0, 0, 4, 16]
OEIS_A075464 = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224]
BY_PAR = {
    4: "1 16 120 560 1387 1440 540 32",
    5: "1 25 300 2300 12650 53130 176176 467104 982335 1596279 1935294 1684446 1004934 383670 "
    "82614 7350",
}


def records(name):
    return [json.loads(line) for line in outside_data(name).read_text().splitlines()]


def test_quiet_patterns_of_squares():
    assert [len(quiet_patterns(Geometry(n, n))) for n in range(1, 21)] == OEIS_A159257


def test_quiet_patterns_of_wrapped_squares():
    assert [len(quiet_patterns(Geometry(n, n, wrap=True))) for n in range(3, 11)] == OEIS_A165738


def test_par_of_all_black_squares():
    assert [solve(all_black(n)).length for n in range(1, 21)] == OEIS_A075464


@pytest.mark.parametrize("side", BY_PAR)
def test_boards_by_par(side):
    assert census(Geometry(side, side)).by_length == tuple(map(int, BY_PAR[side].split()))


@pytest.mark.parametrize(
    ("name", "field", "count"),
    [("tiger-levels.jsonl", "board", 1050), ("flip-game-ids.jsonl", "id", 40)],
)
def test_outside_boards(name, field, count):
    published = records(name)
    boards = [Board.parse(record[field]) for record in published]
    assert len(boards) == count
    assert Board.parse_all(outside_data(name).read_text()) == boards
    for board, record in zip(boards, published, strict=True):
        result = solve(board)
        assert result.length == record["par"]
        if board.geometry.size <= 49:
            assert solve(board, "combinations").length == record["par"]
        proofs.verify(result)
