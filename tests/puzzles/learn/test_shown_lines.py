from random import Random

import pytest

from puzzles.learn import drill_boards
from puzzles.learn.drill_orders import DRILL_SETS
from puzzles.learn.shown_lines import line_for


def lines(slug):
    for order in DRILL_SETS[slug].orders:
        for seed in range(5):
            board = drill_boards.deal(order, Random(seed))
            yield board, order.par, line_for(DRILL_SETS[slug], board, order.par)


@pytest.mark.parametrize("slug", ["crosses", "false-crosses", "corners"])
def test_lessons_before_the_chase_reach_par_without_it(slug):
    for board, par, steps in lines(slug):
        presses = [step.cell for step in steps if step.cell is not None]
        assert len(presses) == par
        assert not {step.kind for step in steps} & {"edge", "forced", "guess"}
        assert board.press(*presses).is_solved
        if slug == "corners":
            assert "ringed corner" in steps[0].reason


def test_the_sure_method_is_shown_with_its_fix():
    for board, _, steps in lines("sure-method"):
        assert any("To fix it" in step.reason for step in steps)
        assert board.press(*(step.cell for step in steps)).is_solved
