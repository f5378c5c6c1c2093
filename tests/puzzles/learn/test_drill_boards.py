"""Each drill needs its lesson's idea, and a simulated learner who knows only that reaches par."""

from itertools import combinations
from random import Random

import pytest

from puzzles.learn import course
from puzzles.learn.drill_boards import deal
from puzzles.learn.drill_orders import DRILL_SETS
from solver import GenerationError, solve
from solver.coach import SIDES, explain, follow, whole_crosses
from solver.geometry import cells_of
from solver.gf2 import solution_lengths
from solver.sure_method import sure_step
from solver.symmetry import canonical_key, has_symmetry


def drills(slug):
    for number, order in enumerate(DRILL_SETS[slug].orders, 1):
        for seed in range(6):
            yield number, order, deal(order, Random(seed))


def is_par(board, presses):
    return board.press(*presses).is_solved and len(presses) == solve(board).length


def black_in(board, cells):
    return sum(board.black >> cell & 1 for cell in cells)


def lines_to_try(board, guesses, sides=SIDES):
    """Whitest edge first. A tie goes against the learner."""
    found = []
    for side in sides:
        edge = follow(board, side).edge
        for guess in combinations(edge, guesses):
            presses = follow(board, side, guess).presses
            found.append((black_in(board.press(*guess), edge), is_par(board, presses), presses))
    return [presses for _, _, presses in sorted(found)]


def dropped(board, guesses, sides=SIDES):
    return [is_par(board, line) for line in lines_to_try(board, guesses, sides)].index(True)


def test_every_lesson_of_the_first_track_has_its_drills():
    assert list(DRILL_SETS) == [lesson.slug for lesson in course.TO_PAR.lessons]


@pytest.mark.parametrize("slug", DRILL_SETS)
def test_a_drill_has_one_shortest_solution_and_avoids_reserved_boards(slug):
    for order in DRILL_SETS[slug].orders:
        board = deal(order, Random(0))
        assert (board.width, solve(board).length) == (order.side, order.par)
        assert solution_lengths(board)[order.par] == 1
        key = canonical_key(board)
        assert canonical_key(deal(order, Random(0), {key})) != key


def test_a_drill_whose_every_board_is_reserved_is_refused():
    order = DRILL_SETS["crosses"].orders[0]
    with pytest.raises(GenerationError, match="No unused board"):
        deal(order, Random(0), {canonical_key(deal(order, Random(seed))) for seed in range(200)})


def test_crosses_are_all_whole():
    for number, _, board in drills("crosses"):
        crosses = whole_crosses(board)
        assert is_par(board, crosses)
        assert sum(board.geometry.flips[cell].bit_count() < 5 for cell in crosses) == number - 1


def test_a_false_cross_leads_away_and_the_tips_lead_to_par():
    for _, order, board in drills("false-crosses"):
        full = [
            cell for cell in whole_crosses(board) if board.geometry.flips[cell].bit_count() == 5
        ]
        assert any(solve(board.press(cell)).length > order.par for cell in full)
        assert all(is_par(board, follow(board, side).presses) for side in SIDES)


def test_the_best_fit_at_each_black_corner_leaves_only_tips():
    for number, order, board in drills("corners"):
        flips = board.geometry.flips
        black = [cell for cell in cells_of(board.black) if flips[cell].bit_count() == 3]
        fits = [
            min(cells_of(flips[corner]), key=lambda cell: (flips[cell] & ~board.black).bit_count())
            for corner in black
        ]
        rest = board.press(*fits)
        assert len(black) == number
        assert all(is_par(board, (*fits, *follow(rest, side).presses)) for side in SIDES)
        assert explain(board, order.par).technique != "crosses"


@pytest.mark.parametrize("slug", ["chase", "pencil"])
def test_only_the_edge_that_is_given_chases_to_par(slug):
    for _, order, board in drills(slug):
        assert [side for side in SIDES if is_par(board, follow(board, side).presses)] == [
            order.edge
        ]
        assert explain(board).technique == "chase"


def test_one_edge_works_and_it_is_the_whitest_until_the_last_drill():
    for number, _, board in drills("choosing-the-edge"):
        assert sum(is_par(board, line) for line in lines_to_try(board, 0)) == 1
        assert dropped(board, 0) == (number == 3)
        assert explain(board).technique == "chase"


@pytest.mark.parametrize(("slug", "guesses"), [("one-guess", 1), ("two-guesses", 2)])
def test_no_fewer_guesses_will_do_and_the_likeliest_is_right(slug, guesses):
    for _, order, board in drills(slug):
        assert explain(board).technique == slug
        assert dropped(board, guesses, [order.edge] if order.edge else SIDES) == 0


def test_the_likeliest_guess_must_be_dropped():
    for number, order, board in drills("dropping-a-line"):
        assert explain(board).technique == "one-guess"
        assert dropped(board, 1) == (2 if number == 3 else 1)
        assert any(len(line) > order.par for line in lines_to_try(board, 1)[: dropped(board, 1)])


def test_a_mirrored_pair_does_the_work_of_two_guesses():
    for _, order, board in drills("symmetry"):
        assert has_symmetry(board, order.symmetry)
        assert explain(board).technique == "two-guesses"
        pairs = []
        for side in ("top", "bottom") if order.symmetry == "mirror" else ("left", "right"):
            edge = follow(board, side).edge
            for pair in map(set, zip(edge, reversed(edge), strict=True)):
                works = is_par(board, follow(board, side, pair).presses)
                pairs.append((black_in(board.press(*pair), edge), works))
        assert min(pairs)[1]


def test_each_twist_is_chased_down_as_its_task_says():
    for number, _, board in drills("twists"):
        if number == 1:
            assert sum(is_par(board, follow(board, "top", [c]).presses) for c in (16, 18)) == 1
        else:
            assert is_par(board, follow(board, "top").presses)
            assert follow(board, "top").edge == tuple(range(10 if board.wrap else 6))


def test_the_sure_method_is_needed_and_finishes():
    for _, _, board in drills("sure-method"):
        stages = []
        while not board.is_solved:
            stages.append((step := sure_step(board)).stage)
            board = board.press(*step.cells)
        assert stages.count("fix") == 1
