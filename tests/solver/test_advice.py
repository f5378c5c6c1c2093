import pytest

from solver import Geometry
from solver.coach.advice import TWIST_ADVICE, advice_for
from solver.coach.sweeps import sweeps_of
from solver.geometry import cells_of
from solver.shapes import with_shape

PLAIN, TOP_ROW = Geometry(6, 6), {*range(6)}


@pytest.mark.parametrize(
    ("twist", "geometry", "edge", "steps"),
    [
        ("holes", Geometry(6, 6, holes=1 << 14), TOP_ROW | {20}, {6}),
        ("wrap", Geometry(6, 6, wrap=True), {*range(12)}, {6}),
        ("diagonal", with_shape(PLAIN, "diagonal"), TOP_ROW, {5, 7}),
        ("square", with_shape(PLAIN, "square"), TOP_ROW | {*range(0, 36, 6)}, {7}),
        ("knight", with_shape(PLAIN, "knight"), {*range(12)}, {11, 13}),
    ],
)
def test_the_advice_describes_how_the_coachs_own_sweep_begins(twist, geometry, edge, steps):
    sweep = next(sweep for sweep in sweeps_of(geometry) if sweep.side == "top")
    assert advice_for(geometry) == [TWIST_ADVICE[twist]]
    assert set(cells_of(sweep.edge)) == edge
    assert {press - clue for press, clue in sweep.clues[:5]} == steps


def test_a_plain_board_and_mixed_twists_get_none():
    assert advice_for(PLAIN) == advice_for(with_shape(Geometry(6, 6, wrap=True), "knight")) == []
