from random import Random

import pytest

from solver import GenerationError, Geometry
from solver.coach import TECHNIQUES, explain
from solver.difficulty import LABELS, rate
from solver.generator import generate
from solver.generator.supply import count_boards, generate_nearest, labels_of, techniques_of
from solver.shapes import SHAPES, shape_name

FOUR = Geometry(4, 4)


@pytest.mark.parametrize("side", [3, 6, 9, 10])
@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_technique_is_met(side, technique):
    board = generate(Geometry(side, side), technique=technique, rng=Random(0))
    assert explain(board).technique == technique


def test_any_of_several_techniques_will_do():
    rng, asked = Random(0), {"chase", "one-guess"}
    made = [generate(Geometry(6, 6), par=8, technique=asked, rng=rng) for _ in range(20)]
    assert {explain(board).technique for board in made} == asked


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_with_a_technique_a_label_and_a_par(shape):
    board = generate(
        Geometry(6, 6), shape=shape, technique="one-guess", difficulty="hard", par=6, rng=Random(0)
    )
    rating = rate(board)
    assert shape_name(board.geometry) == shape
    assert (rating.technique, rating.label, rating.par) == ("one-guess", "hard", 6)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"technique": "luck"}, "technique is one of crosses"),
        ({"technique": "chase", "difficulty": "expert"}, "There is no expert .* “chase”"),
        ({"technique": "deep", "par": 2}, "There is no .* of par 2"),
        ({"technique": "deep"}, "No 4×4 board for the technique “deep” could be found"),
    ],
)
def test_a_technique_that_cannot_be_met_is_refused(asked, cause):
    with pytest.raises(GenerationError, match=cause):
        generate(FOUR, rng=Random(0), **asked)


def test_what_a_size_has():
    assert labels_of(FOUR) == ("easy", "medium", "hard")
    assert techniques_of(FOUR) == ("crosses", "chase", "one-guess", "two-guesses")
    assert labels_of(Geometry(6, 6)) == LABELS


@pytest.mark.parametrize(
    ("asked", "label", "technique"),
    [
        ({"difficulty": "expert"}, "hard", None),
        ({"technique": "deep"}, "hard", "two-guesses"),
        ({"difficulty": "easy", "technique": "one-guess"}, "medium", "one-guess"),
        ({"difficulty": "easy", "technique": "chase"}, "easy", "chase"),
    ],
)
def test_the_nearest_is_dealt(asked, label, technique):
    rating = rate(generate_nearest(FOUR, rng=Random(0), **asked))
    assert rating.label == label
    assert technique in (None, rating.technique)


def test_par_never_gives_way():
    with pytest.raises(GenerationError, match="par 8"):
        generate_nearest(FOUR, par=8, difficulty="hard")


def test_a_tiny_sizes_boards_are_counted():
    three = Geometry(3, 3)
    # There are 102 ways to colour a 3×3 square, up to turning it over. One is all white.
    assert sum(count_boards(three, difficulty=label) for label in LABELS) == 101
    assert count_boards(three, par=9) == 1
    assert count_boards(Geometry(5, 5)) is None
