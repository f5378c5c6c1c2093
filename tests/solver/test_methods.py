from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, BudgetExceeded, Geometry, OptionError, proofs, solve
from solver.gf2 import solution_lengths
from solver.methods import GOALS, METHODS, bfs
from tests.solver.strategies import SAMPLE, all_black, boards, every_solution, random_solvable

each_method = pytest.mark.parametrize("method", METHODS)


@each_method
def test_darbys_sample(method):
    result = solve(SAMPLE, method)
    assert [SAMPLE.geometry.position(cell) for cell in result.cells] == [(3, 1), (2, 3), (3, 4)]
    assert result.states_visited > 0
    assert result.as_json() == {
        "board": ["wbbb", "wbbw", "bbww", "wwbb"],
        "solvable": True,
        "length": 3,
        "cells": [2, 9, 14],
        "proven": True,
        "solutions": 16,
        "method": method,
        "witness": None,
        "wrap": False,
        "reaches": "white",
    }


@each_method
@pytest.mark.parametrize(
    ("text", "par"),
    [
        ("wwwww/wwwww/wwbww/wwwww/wwwww", 11),
        ("wwwww/wwwww/wwwww/wwwww/wwwww", 0),
        ("wwwww/wwwww/wwwww/bwbwb/bwbwb", 3),
        ("wwww/wbww/wbbw/bwww", 2),
        ("bbbb/bbbb/bbbb/bbbb", 4),
        ("bbbbb/bbbbb/bbbbb/bbbbb/bbbbb", 15),
    ],
)
def test_the_answer_is_the_shortest_and_not_the_first_found(method, text, par):
    board = Board.parse(text)
    result = solve(board, method)
    assert result.length == par
    assert board.press(*result.cells).is_solved


@each_method
def test_one_black_corner_of_5x5_is_unsolvable_with_a_witness(method):
    result = solve(Board.parse("bwwww/wwwww/wwwww/wwwww/wwwww"), method)
    assert (result.solvable, result.length, result.cells, result.solutions) == (
        False,
        None,
        None,
        0,
    )
    assert 0 in result.witness
    proofs.verify(result)


def test_bfs_and_gf2_agree_on_every_4x4_board():
    geometry = Geometry(4, 4)
    by_search = [None] * 65_536
    for distance, frontier in enumerate(bfs.Exploration(geometry).frontiers()):
        for black in frontier:
            by_search[black] = distance
    assert [solve(Board(geometry, black)).length for black in range(65_536)] == by_search
    # The search from both ends, as `solve` runs it, on every solvable board and some others.
    for black, distance in enumerate(by_search):
        if distance is not None or black % 101 == 0:
            assert solve(Board(geometry, black), "bfs").length == distance


@given(boards(max_cells=12))
def test_gf2_agrees_with_trying_everything(board):
    lengths = Counter(presses.bit_count() for presses in every_solution(board))
    result = solve(board)
    assert (result.length, result.solutions) == (min(lengths, default=None), lengths.total())
    assert solution_lengths(board) == lengths


@given(boards(), st.sampled_from(GOALS))
def test_the_three_methods_agree(board, goal):
    results = [solve(board, method, goal=goal) for method in METHODS]
    assert len({(each.length, each.reaches, each.solutions) for each in results}) == 1
    for result in results:
        proofs.verify(result)


@given(boards(max_side=8, max_cells=48, shapes=False))
def test_combinations_agrees_beyond_the_reach_of_bfs(board):
    assert solve(board, "combinations").length == solve(board).length


@pytest.mark.parametrize("wrap", [False, True])
def test_combinations_solves_7x7_within_its_default_budget(wrap):
    board = Board(Geometry(7, 7, wrap=wrap)).press(0, 6, 10, 17, 24, 25, 40, 48)
    assert solve(board, "combinations").cells == (0, 6, 10, 17, 24, 25, 40, 48)


def test_combinations_finds_a_short_solution_on_a_large_board():
    board = Board(Geometry(32, 32)).press(5, 500, 1023)
    assert solve(board, "combinations").cells == (5, 500, 1023)


def test_bfs_counts_tokens_and_not_holes():
    board = Board.parse("______/_bwbw_/_wbbw_/_bwwb_/_bbwb_/______")
    assert solve(board, "bfs").length == solve(board).length


@given(boards(solvable=True), st.integers(-1, 20))
def test_the_kept_search_knows_what_is_within_reach(board, moves):
    par = solve(board).length
    for allowed in (moves, par - 1, par):
        assert bfs.is_within(board, allowed) == (par <= allowed)


@each_method
def test_the_contest_goal_takes_whichever_colour_is_nearer(method):
    assert solve(Board.parse("bwwb/bbwb/bwwb/bwww"), method, goal="either").length == 4
    result = solve(all_black(4).press(5), method, goal="either")
    assert (result.cells, result.reaches, result.solutions) == ((5,), "black", 32)


def test_a_board_may_reach_only_black():
    board = Board.from_rows(["bw"], shapes=[[1], []])
    assert not solve(board).solvable
    assert solve(board, goal="either").cells == (0,)


@pytest.mark.parametrize("method", ["bfs", "combinations"])
def test_a_search_stops_at_its_budget(method):
    board = Board.parse("wwwww/wwwww/wwbww/wwwww/wwwww")
    needed = solve(board, method).states_visited
    with pytest.raises(BudgetExceeded, match="gf2"):
        solve(board, method, budget=needed - 1)
    assert solve(board, method, budget=needed).length == 11


def test_bfs_refuses_more_than_25_tokens():
    with pytest.raises(BudgetExceeded, match=r"25 tokens.*gf2"):
        solve(all_black(13, 2), "bfs")


@pytest.mark.parametrize("options", [{"method": "dfs"}, {"goal": "black"}])
def test_unknown_options_are_named(options):
    with pytest.raises(OptionError, match=next(iter(options.values()))):
        solve(SAMPLE, **options)


@pytest.mark.parametrize("width", range(1, 33))
def test_every_rectangle_is_proven(width):
    rng = Random(width)
    for height in range(width, 33):
        board = random_solvable(Geometry(width, height), rng)
        result = solve(board)
        assert result.proven
        assert board.press(*result.cells).is_solved


@pytest.mark.parametrize("geometry", [Geometry(10, 10, wrap=True), Geometry(19, 19)], ids=str)
def test_the_transform_finds_what_the_checker_finds_one_by_one(geometry):
    rng = Random(1)
    for _ in range(5):
        result = solve(random_solvable(geometry, rng))
        proofs.verify(result)
        lengths = solution_lengths(result.board)
        assert (min(lengths), sum(lengths.values())) == (result.length, 65_536)


def test_too_many_quiet_patterns_give_a_valid_but_unproven_answer():
    board = Board(Geometry(20, 20, wrap=True)).press(3, 77, 250, 380, 390, 399)
    result = solve(board)
    assert (result.proven, result.solutions, result.length) == (False, 2**32, 6)
    assert board.press(*result.cells).is_solved
    with pytest.raises(BudgetExceeded):
        solution_lengths(board)


def test_separate_parts_are_proven_however_many_there_are():
    islands = np.tile(np.pad(np.full((4, 4), "b"), (0, 1), constant_values="_"), (6, 6))
    result = solve(Board.from_rows(["".join(row) for row in islands]))
    assert (result.proven, result.length, result.solutions) == (True, 36 * 4, 16**36)
    assert sum(solution_lengths(result.board).values()) == 16**36
    proofs.verify(result)


def test_solutions_are_counted_by_length():
    board = Board.parse("wwwww/wwwww/wwwww/bwbwb/bwbwb")
    assert list(solution_lengths(board).items()) == [(3, 1), (9, 1), (11, 1), (17, 1)]
