from collections import Counter
from random import Random

import pytest
from hypothesis import given

from solver import GenerationError, Geometry, solve
from solver.census import census
from solver.difficulty import LABELS, rate
from solver.generator import generate, par_limit, with_holes
from solver.symmetry import SYMMETRIES, has_symmetry, is_symmetric
from tests.solver.strategies import geometries


@pytest.mark.parametrize(
    ("geometry", "longest"),
    [
        (Geometry(2, 2), 4),
        (Geometry(4, 4), 7),
        (Geometry(5, 5), 15),
        (Geometry(9, 9), 37),
        (Geometry(10, 10), 100),
        (Geometry(5, 5, wrap=True), 8),
    ],
    ids=str,
)
def test_every_par_up_to_the_longest_is_met_and_the_next_refused(geometry, longest):
    rng = Random(0)
    for par in range(1, longest + 1):
        assert solve(generate(geometry, par=par, rng=rng)).length == par
    with pytest.raises(GenerationError, match=f"{geometry} board of par {longest + 1}"):
        generate(geometry, par=longest + 1, rng=rng)


@given(geometries(max_side=6, max_cells=24))
def test_the_longest_par_of_any_small_geometry_is_met(geometry):
    longest = census(geometry).longest
    assert longest <= par_limit(geometry)
    if longest:
        assert solve(generate(geometry, par=longest, rng=Random(0))).length == longest


def test_a_range_is_used_from_end_to_end():
    rng = Random(0)
    pars = {solve(generate(Geometry(7, 7), par=(9, 11), rng=rng)).length for _ in range(40)}
    assert pars == {9, 10, 11}


def test_a_seed_decides_the_board():
    def make(seed):
        return generate(
            Geometry(9, 9), par=14, symmetric=True, difficulty="expert", rng=Random(seed)
        )

    assert make(1) == make(1) != make(2)


def test_with_no_par_every_solvable_board_is_equally_likely():
    rng = Random(0)
    drawn = Counter(generate(Geometry(3, 2), rng=rng) for _ in range(1500))
    assert len(drawn) == 15
    assert 65 < min(drawn.values()) <= max(drawn.values()) < 135


def test_a_larger_size_is_dealt_in_the_proportions_of_its_census():
    geometry, rng = Geometry(5, 5), Random(0)
    pars = Counter(solve(generate(geometry, rng=rng)).length for _ in range(2000))
    counted = census(geometry)
    for par, boards in enumerate(counted.by_length):
        assert pars[par] / 2000 == pytest.approx(boards / counted.solvable, abs=0.03)


@pytest.mark.parametrize("side", [5, 6, 9, 10])
@pytest.mark.parametrize("label", LABELS)
def test_each_label_is_met(side, label):
    assert rate(generate(Geometry(side, side), difficulty=label, rng=Random(0))).label == label


@pytest.mark.parametrize(
    ("par", "label"), [(7, "easy"), (10, "medium"), (7, "hard"), (10, "expert")]
)
def test_a_label_is_met_at_a_par_where_it_is_rare(par, label):
    rating = rate(generate(Geometry(10, 10), par=par, difficulty=label, rng=Random(0)))
    assert (rating.par, rating.label) == (par, label)


@pytest.mark.parametrize("side", [5, 8, 9])
@pytest.mark.parametrize("kind", SYMMETRIES)
def test_each_kind_of_symmetry(side, kind):
    board = generate(Geometry(side, side), par=12, symmetric=kind, rng=Random(0))
    assert has_symmetry(board, kind)
    assert solve(board).length == 12


def test_any_symmetry_draws_on_all_kinds():
    rng = Random(0)
    made = [generate(Geometry(8, 8), par=12, symmetric=True, rng=rng) for _ in range(60)]
    assert all(map(is_symmetric, made))
    assert all(any(has_symmetry(board, kind) for board in made) for kind in SYMMETRIES)


def test_any_symmetry_finds_the_kind_that_allows_an_odd_par():
    board = generate(Geometry(8, 8), par=13, symmetric=True, rng=Random(0))
    assert has_symmetry(board, "diagonal")


def test_the_last_unused_board_is_found():
    rng, used = Random(0), set()
    for _ in range(32):
        used.add(generate(Geometry(4, 4), par=7, rng=rng, accept=lambda board: board not in used))
    assert len(used) == 32
    with pytest.raises(GenerationError, match="unused"):
        generate(Geometry(4, 4), par=7, accept=lambda board: board not in used)


@pytest.mark.parametrize(
    ("geometry", "asked", "cause"),
    [
        (Geometry(4, 4), {"par": 0}, "par 0"),
        (Geometry(4, 4), {"par": (5, 3)}, "par 5–3"),
        (Geometry(10, 10), {"par": 10**30}, "There is no"),
        (Geometry(4, 4), {"difficulty": "expert"}, "expert 4×4"),
        (Geometry(9, 9), {"difficulty": "easy", "par": 20}, "There is no easy"),
        (Geometry(4, 4), {"difficulty": "fiendish"}, "one of easy"),
        (Geometry(4, 4), {"symmetric": "spiral"}, "one of mirror"),
        (Geometry(4, 3), {"symmetric": "quarter-turn"}, "lack quarter-turn"),
        (Geometry(4, 4, holes=0b10), {"symmetric": True}, "lack any"),
        (Geometry(8, 8), {"symmetric": "mirror", "par": 13}, "symmetric 8×8"),
        (Geometry(6, 6), {"accept": lambda board: False}, "unused"),
        (Geometry(20, 20, wrap=True), {}, "too many solutions"),
    ],
)
def test_the_impossible_is_refused(geometry, asked, cause):
    with pytest.raises(GenerationError, match=cause):
        generate(geometry, rng=Random(0), **asked)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("count", [0, 3, 8])
def test_holes_and_wrapped_edges(count, symmetric):
    rng = Random(count)
    geometry = with_holes(Geometry(6, 6, wrap=True), count, rng, symmetric=symmetric)
    board = generate(geometry, par=6, symmetric=symmetric, rng=rng)
    assert (str(board).count("_"), board.wrap, solve(board).length) == (count, True, 6)
    assert is_symmetric(board) or not symmetric


def test_holes_leave_the_board_in_one_piece():
    holes = {with_holes(Geometry(5, 1), 1, Random(seed)).holes for seed in range(10)}
    assert holes == {0b00001, 0b10000}


@pytest.mark.parametrize(("count", "symmetric"), [(-1, False), (16, False), (3, "mirror")])
def test_impossible_holes_are_refused(count, symmetric):
    with pytest.raises(GenerationError, match=f"{count} holes"):
        with_holes(Geometry(4, 4), count, Random(0), symmetric=symmetric)
