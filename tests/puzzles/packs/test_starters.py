import pytest

from puzzles.boards.picture_boards import picture_of
from puzzles.daily import recipes, schedule
from puzzles.models import Puzzle
from puzzles.models.packs import Pack
from puzzles.packs import curve, starters
from solver.symmetry import is_symmetric
from tests.factories import NOON, TODAY, make_daily

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_site_gets_five_good_packs_and_a_deleted_one_stays_deleted():
    while starters.make_next(NOON):
        pass
    packs = {pack.slug: pack.puzzles() for pack in Pack.objects.published()}
    assert {slug: len(puzzles) for slug, puzzles in packs.items()} == {
        "first-20": 20,
        "classic-5x5": 20,
        "twists": 18,
        "symmetric-showpieces": 12,
        "pictures": 12,
    }
    first, classic, twists, showpieces, pictures = packs.values()
    for puzzles in packs.values():
        assert puzzles == curve.easiest_first(puzzles)
        assert puzzles[0].difficulty != puzzles[-1].difficulty
    assert {pack[0].difficulty for pack in (first, classic, twists, showpieces)} == {"easy"}
    assert len({picture_of(puzzle.board) for puzzle in pictures} - {None}) == 12
    assert (first[0].par, first[-1].technique) == (1, "one-guess")
    assert {puzzle.difficulty for puzzle in first} == {"easy", "medium"}
    assert {(puzzle.width, puzzle.height, puzzle.twist) for puzzle in classic} == {(5, 5, "")}
    assert {"Holes", "Wrap", "Diagonal", "Square", "Knight"} <= {one.twist for one in twists}
    assert all(is_symmetric(puzzle.board) for puzzle in showpieces)

    assert len(schedule.pack_keys()) == 82
    assert all(recipes.distance(one, recipes.default_recipe(0)) for one in Puzzle.objects.all())
    assert not Puzzle.objects.library().exists()

    Pack.objects.get(slug="twists").delete()
    assert not starters.make_next(NOON)
    assert Pack.objects.count() == 4


def test_a_board_that_the_site_has_or_gains_meanwhile_is_left_out(monkeypatch):
    usual = starters.puzzles_for(starters.STARTERS[0], set())
    held = make_daily(board=usual[10].board)
    real = starters.puzzles_for

    def overtaken(starter, known):
        puzzles = real(starter, known)
        make_daily(TODAY.replace(day=20), puzzles[12].board, published=False)
        return puzzles

    monkeypatch.setattr(starters, "puzzles_for", overtaken)
    starters.make_next(NOON)
    keys = {puzzle.key for puzzle in Pack.objects.published().get().puzzles()}
    assert len(keys) == 19
    assert held.key not in keys
