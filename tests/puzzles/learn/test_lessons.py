"""Each claim that a lesson makes, against the solver."""

from collections import Counter
from functools import reduce
from itertools import combinations, permutations
from operator import xor
from random import Random

import pytest

from puzzles.boards import examples
from puzzles.learn import lessons
from solver import Board, Geometry, solve
from solver.geometry import cells_of, mask_of
from solver.gf2 import quiet_patterns, solution_lengths

FOUR, FIVE = Geometry(4, 4), Geometry(5, 5)


def lesson(name):
    return lessons.material()[name]


def board_of(material):
    return Board.from_rows(material["board"])


def sums(masks):
    return {
        reduce(xor, chosen, 0)
        for count in range(len(masks) + 1)
        for chosen in combinations(masks, count)
    }


def scrambles(geometry, count):
    rng = Random(1)
    for _ in range(count):
        presses = cells_of(rng.getrandbits(geometry.size))
        yield Board(geometry).press(*presses), presses


def test_three_presses_solve_the_first_board_in_all_six_orders():
    orders = list(permutations(lesson("order")["cells"]))
    assert len(orders) == 6
    assert all(board_of(lesson("order")).press(*order).is_solved for order in orders)


def test_striking_out_pairs_brings_the_wandering_solution_down_to_par():
    twice = lesson("twice")
    assert board_of(twice).press(*twice["presses"]).is_solved
    odd = sorted(cell for cell, times in Counter(twice["presses"]).items() if times % 2)
    assert odd == list(solve(board_of(twice)).cells)
    assert len(twice["presses"]) > len(odd) == twice["par"]
    assert len(set(twice["presses"])) == 5, "the page has five letters"


def test_the_clues_describe_the_overlapping_crosses():
    slanted, adjacent, triple = lesson("overlap")["rounds"]
    assert [each["par"] for each in (slanted, adjacent, triple)] == [2, 2, 3]
    first, second = slanted["cells"]
    assert second - first == 6
    assert (FIVE.flips[first] & FIVE.flips[second]).bit_count() == 2
    first, second = adjacent["cells"]
    assert second - first == 1
    assert not board_of(adjacent).black & mask_of(adjacent["cells"])
    top_tip, left_tip = 2, 10
    assert {top_tip, left_tip} <= set(cells_of(board_of(triple).black))
    assert {top_tip + 5, left_tip + 1} <= set(triple["cells"])
    for each in (slanted, adjacent, triple):
        assert solution_lengths(board_of(each))[each["par"]] == 1, "the coach knows one way"


def test_the_table_lists_the_seven_last_rows_that_can_be_solved():
    last_rows = [Board(FIVE, row << 20) for row in range(1, 32)]
    solvable = {board.rows[-1] for board in last_rows if solve(board).solvable}
    assert {cure["last_row"] for cure in lesson("chase")["table"]} == solvable
    assert len(solvable) == 7


def test_chasing_solves_any_solvable_board_and_seldom_on_par():
    on_par = 0
    for board, _ in scrambles(FIVE, 300):
        assert set(board.press(*lessons.chase(board)).rows[:-1]) == {"wwwww"}
        presses = lessons.chased_solution(board)
        assert board.press(*presses).is_solved
        on_par += len(presses) == solve(board).length
    assert on_par < 30


def test_the_top_row_of_a_solution_decides_the_rest():
    for board, presses in scrambles(FIVE, 50):
        top = tuple(cell for cell in presses if cell < 5)
        assert top + lessons.chase(board.press(*top)) == presses


def test_the_three_patterns_are_all_the_quiet_patterns_of_five_by_five():
    columns, rows, both = map(mask_of, lesson("quiet")["patterns"])
    assert {0, columns, rows, both} == sums(quiet_patterns(FIVE))
    assert both == columns ^ rows
    assert solve(examples.CHASE).solutions == 4


def test_laying_patterns_over_the_chase_gives_every_solution_and_so_par():
    shorten = lesson("shorten")
    board = board_of(shorten)
    assert board == board_of(lesson("chase"))
    overlays = sums([mask_of(pattern) for pattern in shorten["patterns"]])
    solutions = [cells_of(mask_of(shorten["chased"]) ^ overlay) for overlay in overlays]
    assert all(board.press(*solution).is_solved for solution in solutions)
    assert Counter(map(len, solutions)) == solution_lengths(board)
    assert len(lessons.chased_solution(board)) > len(shorten["chased"]) > shorten["par"]
    assert shorten["par"] == min(map(len, solutions))


@pytest.mark.parametrize("side", [6, 7, 8, 10])
def test_on_these_sizes_a_solution_without_repeats_is_par(side):
    assert not quiet_patterns(Geometry(side, side))
    for board, presses in scrambles(Geometry(side, side), 5):
        assert solve(board).cells == presses


def test_every_press_turns_exactly_two_of_the_eight_red_tokens():
    board, red = board_of(lesson("witness")), mask_of(lesson("witness")["witness"])
    assert red.bit_count() == 8
    assert {(flip & red).bit_count() for flip in FOUR.flips} == {2}
    assert board.black.bit_count() == (board.black & red).bit_count() == 1
    assert not solve(board).solvable
    assert red in sums(quiet_patterns(FOUR))


def test_each_of_four_tests_halves_the_boards_and_those_left_are_the_solvable_ones():
    left, counts = range(1 << 16), []
    for check in map(mask_of, lesson("sieve")["checks"]):
        left = [black for black in left if (black & check).bit_count() % 2 == 0]
        counts.append(len(left))
    assert counts == [32768, 16384, 8192, 4096]
    assert set(left) == {black for black in range(1 << 16) if solve(Board(FOUR, black)).solvable}
    assert len(quiet_patterns(FIVE)) == 2


def test_the_sieve_starts_unsolvable_and_its_repair_mends_it():
    board = board_of(lesson("sieve"))
    assert not solve(board).solvable
    assert solve(Board(FOUR, board.black ^ mask_of(lesson("sieve")["repair"]))).solvable
