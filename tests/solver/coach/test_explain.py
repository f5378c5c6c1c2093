import json
from random import Random

import pytest
from hypothesis import given

from solver import Board, BoardError, Geometry, OptionError, solve
from solver.coach import TECHNIQUES, explain, follow, whole_crosses
from solver.generator import with_holes
from solver.geometry import cells_of, mask_of
from solver.reports import describe_explanation, explanation_json
from solver.shapes import SHAPES, with_shape
from solver.symmetry import orientations
from tests.solver.strategies import all_black, boards, every_solution, random_solvable

FIVE, SEVEN = Geometry(5, 5), Geometry(7, 7)


def assert_sound(board, explanation):
    """A shortest solution, in which every reason holds on the board as it then stands."""
    assert len(explanation.cells) == solve(board).length
    position, flips = board, board.geometry.flips
    for index, step in enumerate(explanation.steps):
        assert step.reason[0].isupper()
        assert step.reason.endswith(".")
        if step.kind == "cross":
            assert mask_of(step.area) == flips[step.cell] == flips[step.cell] & position.black
        if step.kind == "guess":
            assert step.cell in step.area
        if step.kind == "forced":
            later = [one.cell for one in explanation.steps[index:] if one.cell is not None]
            assert position.black >> step.clue & 1
            assert [cell for cell in later if flips[cell] >> step.clue & 1] == [step.cell]
            column, row = board.geometry.position(step.clue)
            assert f"black token at column {column}, row {row} " in step.reason
        if step.kind == "dead-end":
            assert step.cell is None
            assert len(step.tried) <= len(explanation.cells)
            assert cells_of(board.press(*step.tried).black) == step.area
            assert step.clue in step.area
            assert explanation.steps[index + 1].kind == "drop"
        if step.cell is not None:
            position = position.press(step.cell)
    assert position.is_solved
    assert [step.kind for step in explanation.steps].count("guess") == explanation.guesses


@given(boards())
def test_any_small_board_is_explained_exactly_when_it_is_solvable(board):
    if solve(board).solvable:
        assert_sound(board, explain(board))
    else:
        assert explain(board) is None


@pytest.mark.parametrize("width", range(1, 11))
def test_every_plain_size_is_explained_at_any_par(width):
    rng = Random(width)
    for height in range(1, 11):
        for _ in range(3):
            board = random_solvable(Geometry(width, height), rng)
            assert_sound(board, explain(board))
    assert_sound(all_black(width), explain(all_black(width)))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("holes", [0, 4])
def test_boards_with_a_twist_are_explained(shape, wrap, holes):
    rng = Random(0)
    geometry = with_holes(with_shape(Geometry(6, 6, wrap=wrap), shape), holes, rng)
    # Wrapping a wide shape leaves most of the board unforced, so the budget ends sooner.
    presses = 3 if wrap and shape != "cross" else 6
    for _ in range(10):
        board = Board(geometry).press(*rng.sample(cells_of(geometry.tokens), presses))
        assert_sound(board, explain(board))


@given(boards(solvable=True))
def test_technique_and_effort_ignore_orientation(board):
    explanations = [explain(turned) for turned in orientations(board)]
    assert len({(one.technique, one.guesses, one.effort) for one in explanations}) == 1


def test_the_guesses_are_the_fewest_that_any_shortest_solution_has_on_a_side():
    rng, geometry = Random(0), Geometry(4, 3)
    sides = [mask_of(side) for side in (range(4), range(8, 12), (0, 4, 8), (3, 7, 11))]
    for _ in range(60):
        board = random_solvable(geometry, rng)
        (presses,) = every_solution(board)
        explanation = explain(board)
        if explanation.technique != "crosses":
            assert explanation.guesses == min((presses & side).bit_count() for side in sides)


@pytest.mark.parametrize(
    ("presses", "technique"),
    [
        ((0, 24, 48), "crosses"),
        ((16, 17, 23), "chase"),
        ((0, 1, 48), "one-guess"),
        ((0, 1, 6, 42, 48), "two-guesses"),
        ((0, 2, 6, 14, 27, 42, 43, 48), "deep"),
    ],
)
def test_each_technique(presses, technique):
    explanation = explain(Board(SEVEN).press(*presses))
    assert (explanation.technique, set(explanation.cells)) == (technique, set(presses))


def test_a_false_cross_rules_out_the_crosses_technique():
    board = Board(FIVE).press(2, 5)
    assert whole_crosses(board) == (0, 1, 2, 5)
    assert explain(board).technique == "chase"


def test_a_dead_end_is_shown_and_dropped_before_the_guess():
    explanation = explain(Board(SEVEN).press(0, 1, 48))
    kinds = [step.kind for step in explanation.steps]
    assert kinds == ["edge", "dead-end", "drop", "edge", "guess", "forced", "forced"]
    assert explanation.dropped >= 4
    assert explanation.effort > 3 + explanation.dropped


def test_a_symmetric_board_is_solved_by_halves_with_less_effort():
    mirrored = explain(Board(SEVEN).press(0, 6, 8, 12, 42, 48))
    lopsided = explain(Board(SEVEN).press(0, 6, 8, 19, 42, 48))
    assert (mirrored.symmetry, mirrored.steps[0].kind) == ("mirror", "symmetry")
    assert lopsided.symmetry is None
    assert mirrored.technique == lopsided.technique == "two-guesses"
    assert mirrored.effort < lopsided.effort


def test_past_the_budget_there_is_no_explanation():
    board = random_solvable(with_shape(Geometry(10, 10), "knight"), Random(0))
    assert explain(board) is None
    assert explanation_json(solve(board)) is None
    assert "past the coach's budget" in describe_explanation(solve(board))[0]


def test_a_given_par_reaches_a_board_whose_edge_is_too_long_to_find_it():
    board = Board(Geometry(31, 31, wrap=True)).press(*range(500, 510))
    assert explain(board) is None
    assert set(explain(board, 10).cells) == set(range(500, 510))


def test_following_a_chosen_line():
    board = Board(FIVE).press(1, 7, 12)
    right, wrong = follow(board, "top", [1]), follow(board, "top", [3], par=3)
    assert (right.solved, right.presses, right.edge) == (True, (1, 7, 12), (0, 1, 2, 3, 4))
    assert (wrong.solved, len(wrong.presses), wrong.steps[-1].kind) == (False, 3, "dead-end")
    assert right.steps[2].reason == (
        "The black token at column 3, row 1 can now only be flipped from below."
    )
    with pytest.raises(BoardError, match="Cell 7 is not on the top edge"):
        follow(board, "top", [7])
    with pytest.raises(OptionError, match="side is one of"):
        follow(board, "middle")


def test_the_json_and_the_words():
    result = solve(Board(SEVEN).press(0, 1, 48))
    described = json.loads(json.dumps(explanation_json(result)))
    assert described["label"] == TECHNIQUES[described["technique"]].label == "One guess"
    assert {step["cell"] for step in described["steps"]} == {None, 0, 1, 48}
    words = " ".join(" ".join(describe_explanation(result)).split())
    assert all(step["reason"] in words for step in described["steps"])
    assert explanation_json(solve(Board.parse("bw"))) is None


def test_a_solution_to_all_black_is_explained_with_the_colours_swapped():
    steps = explanation_json(solve(all_black(4).press(5), goal="either"))["steps"]
    assert [(step["kind"], step["cell"]) for step in steps] == [("swap", None), ("cross", 5)]
