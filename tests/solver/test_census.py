from collections import Counter

import pytest
from hypothesis import given

from solver import Board, Geometry, solve
from solver.census import census
from tests.solver.strategies import geometries


@given(geometries(max_cells=10))
def test_the_census_agrees_with_solving_every_board(geometry):
    blacks = [black for black in range(1 << geometry.size) if not black & geometry.holes]
    pars = Counter(solve(Board(geometry, black)).length for black in blacks)
    counted = census(geometry)
    assert (counted.boards, counted.solvable) == (len(blacks), len(blacks) - pars.pop(None, 0))
    assert dict(enumerate(counted.by_length)) == pars
    assert solve(counted.hardest).length == counted.longest == max(pars)


def test_sizes_with_unique_solutions_need_no_search():
    counted = census(Geometry(10, 10))
    assert counted.by_length[:3] == (1, 100, 4950)
    assert sum(counted.by_length) == counted.solvable == 2**100
    assert solve(counted.hardest).length == counted.longest == 100


def test_other_sizes_say_what_is_left_out():
    described = census(Geometry(9, 9)).as_json()
    assert "counts by par" in described.pop("left_out")
    assert described == {"boards": 2**81, "solvable": 2**73, "by_length": None, "longest": None}


@pytest.mark.parametrize(
    ("side", "hardest"), [(4, "wbwb/wwbw/wwwb/bwww"), (5, "wbbbb/bbbww/bbbbw/wwwww/wwwww")]
)
def test_the_hardest_board_is_always_the_same_one(side, hardest):
    assert str(census(Geometry(side, side)).hardest) == hardest


def test_progress_rises_to_the_total():
    heard = []
    census(Geometry(4, 4), lambda done, total: heard.append((done, total)))
    assert heard == sorted(heard)
    assert (heard[0], heard[-1]) == ((1, 4096), (4096, 4096))
