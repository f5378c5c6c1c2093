from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, BoardError, Geometry, solve
from solver.coach import explain
from solver.geometry import cells_of
from solver.hints import hint
from solver.shapes import with_shape
from solver.sure_method import sure_method, sure_step
from tests.solver.strategies import boards, random_solvable


def follow_hints(start, presses):
    presses, hints = list(presses), []
    while not (board := start.press(*presses)).is_solved:
        hints.append(hint(start, presses))
        assert hints[-1].distance == solve(board).length
        assert solve(board.press(hints[-1].cell)).length == hints[-1].distance - 1
        assert hints[-1].cell not in hints[-1].unpressed
        assert board.geometry.flips[hints[-1].cell] >> hints[-1].clue & 1
        if "The black token" in hints[-1].reason:
            assert board.black >> hints[-1].clue & 1
        presses.append(hints[-1].cell)
    return hints


@given(boards(solvable=True), st.randoms(use_true_random=True))
def test_from_any_position_each_press_cuts_the_distance_by_one(board, rng):
    presses = rng.choices(cells_of(board.geometry.tokens), k=rng.randrange(6))
    assert len(follow_hints(board, presses)) == solve(board.press(*presses)).length


def test_hints_follow_the_coachs_line_even_after_a_slip_is_taken_back():
    rng = Random(0)
    for _ in range(20):
        board = random_solvable(Geometry(5, 5), rng)
        line = explain(board).cells
        assert tuple(one.cell for one in follow_hints(board, [])) == line
        assert tuple(one.cell for one in follow_hints(board, [line[0], 3, 3])) == line[1:]


def test_after_a_mistake_hints_keep_to_one_new_line():
    rng = Random(0)
    for _ in range(20):
        board = Board(Geometry(6, 6)).press(*rng.sample(range(36), 8))
        wrong = rng.choice([cell for cell in range(36) if cell not in solve(board).cells])
        given_cells = [one.cell for one in follow_hints(board, [wrong])]
        new_line = explain(board.press(wrong)).cells
        upto = new_line.index(wrong) + 1
        assert tuple(given_cells[:upto]) == new_line[:upto]


def test_the_three_depths():
    first = hint(Board(Geometry(5, 5)).press(7, 12, 13, 20, 24))
    assert (first.where, first.area) == ("Look at the top row.", (0, 1, 2, 3, 4))
    assert first.reason == (
        "Try the top row with no presses. "
        "The black token at column 3, row 1 can now only be flipped from below."
    )
    assert (first.clue, first.unpressed, first.technique) == (2, (0, 1, 2, 3, 4), "chase")
    assert (first.press, first.cell) == ("Press the token at column 3, row 2.", 7)


def test_there_is_a_hint_past_the_coachs_budget():
    board = random_solvable(with_shape(Geometry(10, 10), "knight"), Random(0))
    given_hint = hint(board)
    assert given_hint.technique == "deep"
    assert solve(board.press(given_hint.cell)).length == solve(board).length - 1


@pytest.mark.parametrize("ask", [hint, sure_step])
@pytest.mark.parametrize(("text", "cause"), [("ww/ww", "already"), ("bw", "unsolvable")])
def test_a_board_with_no_next_press_is_refused(ask, text, cause):
    with pytest.raises(BoardError, match=cause):
        ask(Board.parse(text))


@given(boards(solvable=True, max_side=10, max_cells=100, shapes=False) | boards(solvable=True))
def test_the_sure_method_finishes_with_at_most_one_fix(board):
    stages = []
    while not board.is_solved:
        step = sure_step(board)
        assert all(board.black >> token & 1 for token in step.area)
        stages.append(step.stage)
        assert stages.count("fix") <= 1
        assert len(stages) <= 2 * board.geometry.size
        board = board.press(*step.cells)


def test_the_table_for_five_by_five_has_three_rules_and_four_by_four_needs_none():
    rules = sure_method(Geometry(5, 5)).as_json()["rules"]
    assert [(rule["token"], rule["presses"]) for rule in rules] == [
        (20, [0, 1]),
        (21, [0, 1, 2]),
        (22, [1, 2]),
    ]
    assert rules[0]["sentence"].endswith("press these in the top row: 1, 2.")
    assert sure_method(Geometry(4, 4)).rules == ()
