from random import Random

import pytest

from solver import Board, BoardError, solve
from solver.compose import NEAR_EQUAL, is_balanced, letters
from solver.compose.variants import fit_any, variants_of
from solver.shapes import shape_name, with_shape
from solver.symmetry import canonical_key

HEART = Board.parse("wbbwbbw/bbbbbbb/bbbbbbb/bbbbbbb/wbbbbbw/wwbbbww/wwwbwww")
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"


def drawn(variants):
    return {(str(variant.picture), variant.keep) for variant in variants}


def test_a_shift_cuts_nothing_off_and_carries_the_locks():
    assert drawn(variants_of(Board.parse("bbw/w_w/www"), [0], shift=True)) == {
        ("bbw/w_w/www", (0,)),
        ("wbb/w_w/www", (1,)),
    }
    assert len(variants_of(HEART, shift=True)) == 1


def test_a_border_has_the_backgrounds_colour_and_keeps_holes_wrap_and_shape():
    on_black = variants_of(Board.parse("bbb/bwb/bbb"), [4], pad_to=range(5, 6))
    assert drawn(on_black) == {("bbbbb/bbbbb/bbwbb/bbbbb/bbbbb", (12,))}

    picture = Board.parse("bww/w_w/wwb", wrap=True)
    picture = Board(with_shape(picture.geometry, "diagonal"), picture.black)
    [padded] = [one.picture for one in variants_of(picture, pad_to=range(5, 6))]
    assert str(padded) == "wwwww/wbwww/ww_ww/wwwbw/wwwww"
    assert (padded.wrap, shape_name(padded.geometry)) == (True, "diagonal")


@pytest.mark.parametrize(
    ("sides", "expected"), [(range(2, 11), {7, 9}), (range(8, 11), {9, 10}), (range(4, 6), {7})]
)
def test_a_border_brings_a_picture_to_the_sides_allowed_and_never_crops(sides, expected):
    assert {one.picture.width for one in variants_of(HEART, pad_to=sides)} == expected


def test_a_symmetric_fit_leads_its_near_equals_and_no_puzzle_is_offered_twice():
    fits, is_met = fit_any(variants_of(HEART), par=14, rng=Random(0), effort=0.4)
    assert is_met
    assert is_balanced(HEART, fits[0].board)
    assert len(fits[0].changed) <= min(len(fit.changed) for fit in fits) + NEAR_EQUAL
    assert len({canonical_key(fit.board) for fit in fits}) == len(fits) > 3


def test_an_altered_picture_wins_when_it_needs_no_change():
    cross = Board.parse("wwwww/wwbww/wbbbw/wwbww/wwwww")
    variants = variants_of(cross.inverted(), [12], shift=True, pad_to=range(2, 11), invert=True)
    fits, _ = fit_any(variants, par=1, rng=Random(0), effort=0.3)
    assert (fits[0].board, fits[0].changed, fits[0].variant.is_inverted) == (cross, (), True)
    for fit in fits:
        assert solve(fit.board).length == 1
        assert not set(fit.changed) & set(fit.variant.keep)


def test_with_no_fit_the_nearest_miss_is_given():
    fits, is_met = fit_any(variants_of(HEART, range(49)), par=5, rng=Random(0), effort=0.1)
    assert ([fit.board for fit in fits], is_met) == ([HEART], False)


@pytest.mark.parametrize("length", [1, 2, 3])
def test_every_character_has_a_picture_of_its_own_within_ten_by_ten(length):
    pictures = {letters.picture_of(character * length) for character in ALPHABET}
    assert len(pictures) == len(ALPHABET)
    assert max(max(picture.width, picture.height) for picture in pictures) <= 10


def test_letters_are_drawn_from_left_to_right_as_capitals():
    assert letters.picture_of("hi").rows[1:6] == (
        "wbwbwbbbw",
        "wbwbwwbww",
        "wbbbwwbww",
        "wbwbwwbww",
        "wbwbwbbbw",
    )


@pytest.mark.parametrize(("text", "words"), [("", "not 0"), ("ABCD", "not 4"), ("Aß", "no 'ß'")])
def test_what_cannot_be_drawn_is_named(text, words):
    with pytest.raises(BoardError, match=words):
        letters.picture_of(text)
