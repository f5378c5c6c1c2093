from datetime import timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from puzzles.boards import proving
from puzzles.daily import recipes, schedule
from puzzles.models import Daily, Puzzle, Recipe
from solver.difficulty import rate
from solver.shapes import shape_name
from solver.symmetry import canonical_key
from tests.backups.make_release_fixture import RELEASES
from tests.desk import Desk, ahead

pytestmark = pytest.mark.django_db

THURSDAY = ahead(1)


def settings_of(recipe):
    return [getattr(recipe, name) for name in recipes.SETTINGS]


def week_as_shown(desk):
    rows = desk.get("recipe_changelist").context["rows"]
    return {
        name: field.value()
        for row in rows
        for field in row
        for name in (field.html_name, field.html_initial_name)
    }


def test_thursday_takes_its_twists_in_turn():
    puzzles = [schedule.generate_puzzle(THURSDAY + timedelta(weeks=n)) for n in range(9)]
    twists = [puzzle.twist for puzzle in puzzles]
    cycle = ["Holes", "Wrap", "Diagonal", "Holes", "Wrap", "Square", "Holes", "Wrap", "Knight"]
    assert twists in [cycle[n:] + cycle[:n] for n in range(9)]
    assert {puzzle.technique for puzzle in puzzles} <= {"crosses", "chase"}
    assert all(recipes.distance(puzzle, recipes.recipe_for(3)) == 0 for puzzle in puzzles)


def test_twists_come_together_unless_taken_in_turn():
    recipe = Recipe(weekday=0, min_side=6, max_side=6, min_par=4, max_par=4)
    recipe.holes, recipe.wrap, recipe.shape = 2, True, "diagonal"
    board = recipes.board_from(recipe, (), Random(0))
    assert (str(board).count("_"), board.wrap, shape_name(board.geometry)) == (2, True, "diagonal")
    puzzle = proving.proven_puzzle(board, Puzzle.Origin.GENERATED)
    assert recipes.distance(puzzle, recipe) == 0
    recipe.twists_in_turn = True
    assert recipes.distance(puzzle, recipe) == 2


@pytest.mark.one_database
def test_mondays_stay_crosses_at_their_par_for_years_without_a_repeat():
    rng, used, monday = Random(0), set(), recipes.default_recipe(0)
    # 4×4 and 5×5 have only 74 such boards between them.
    for _ in range(76):
        board = recipes.board_from(monday, used, rng)
        assert canonical_key(board) not in used
        used.add(canonical_key(board))
        assert (rate(board).technique, rate(board).label) == ("crosses", "easy")
        assert 3 <= rate(board).par <= 4
    # From then on they are 6×6. Asking for that at once saves the searches that must fail.
    monday.min_side = monday.max_side = 6
    for _ in range(5 * 52):
        board = recipes.board_from(monday, used, rng)
        used.add(canonical_key(board))
        assert board.width == 6
    assert len(used) == 76 + 5 * 52


def test_a_curator_gives_a_day_a_technique_and_a_twist():
    desk, stale = Desk(), schedule.fill_day(ahead(2))
    change = {"friday-shape": "knight", "friday-holes": 2, "friday-min_technique": "chase"}
    said = desk.say("recipe_changelist", **week_as_shown(desk) | change)
    assert "Friday is now 6×6, par 7–9, chase to one guess, 2 holes, knight shape." in said
    assert not Daily.objects.filter(date=stale.date).exists()
    assert schedule.fill_day(stale.date).puzzle.twist == "Knight, holes"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"friday-min_technique": "deep"}, "cannot be harder than the hardest"),
        ({"friday-holes": 19}, "18 at most"),
        ({"friday-picture": True}, "A picture needs a side of 7 or more."),
        ({"sunday-min_par": 3, "sunday-max_par": 3}, "No picture can be recognised"),
        ({"friday-shape": "star"}, "valid choice"),
        (
            {"monday-min_par": 1, "monday-max_par": 2}
            | {"monday-min_technique": "deep", "monday-max_technique": "deep"},
            "There is no 5×5 board of par 1–2 for the technique “deep”.",
        ),
        ({"thursday-min_par": 20, "thursday-max_par": 20}, "cannot be met"),
    ],
)
def test_a_technique_or_twist_that_cannot_be_met_is_refused(change, cause):
    desk, before = Desk(), list(Recipe.objects.values())
    assert cause in desk.post("recipe_changelist", **week_as_shown(desk) | change).text
    assert list(Recipe.objects.values()) == before


def test_two_curators_changing_one_day_are_told():
    desk = Desk()
    page = week_as_shown(desk)
    desk.post("recipe_changelist", **page | {"friday-max_par": 10})
    answer = desk.post("recipe_changelist", **page | {"friday-wrap": True})
    assert "Highest par is now “10”." in answer.text
    assert (recipes.recipe_for(4).max_par, recipes.recipe_for(4).wrap) == (10, False)


def test_an_upgrade_renews_only_the_recipes_that_nobody_changed(transactional_db):
    scheduled = schedule.fill_day(THURSDAY)
    call_command("migrate", "puzzles", "0001", verbosity=0)
    old = MigrationExecutor(connection).loader.project_state(("puzzles", "0001_initial")).apps
    rows = old.get_model("puzzles", "Recipe").objects
    week = [(4, 4, 3, 4), (4, 4, 5, 6), (5, 5, 5, 6), (5, 5, 7, 8), (6, 6, 8, 10), (7, 7, 9, 11)]
    for weekday, values in enumerate([*week, (8, 10, 12, 16)]):
        rows.filter(weekday=weekday).update(**dict(zip(recipes.SETTINGS, values, strict=False)))
    call_command("migrate", verbosity=0)
    for recipe in recipes.week():
        if recipe.weekday == 4:
            assert recipe.summary == "6×6, par 8–10"
        else:
            assert settings_of(recipe) == settings_of(recipes.default_recipe(recipe.weekday))
    assert Daily.objects.get(date=THURSDAY).puzzle.rows == scheduled.puzzle.rows


@pytest.mark.parametrize(
    ("max_par", "summary"),
    [(16, "7×7, symmetric, a picture, par 12–16"), (18, "8×8 to 10×10, symmetric, par 12–18")],
)
def test_an_upgrade_gives_sunday_a_picture_unless_it_was_changed(max_par, summary):
    Recipe.objects.filter(weekday=6).update(min_side=8, max_side=10, max_par=max_par, picture=False)
    import_module("puzzles.migrations.0024_picture_recipes").give_sunday_a_picture(
        apps, connection.schema_editor()
    )
    assert recipes.recipe_for(6).summary.startswith(summary)


@pytest.mark.one_database
def test_a_restored_backup_gets_the_new_week_and_owes_its_ratings(transactional_db):
    call_command("restore", RELEASES / "1.0.0.backup")
    assert recipes.recipe_for(3).twists_in_turn
    verified = Puzzle.objects.filter(status=Puzzle.Status.VERIFIED)
    assert Puzzle.objects.unrated().count() == verified.count() > 0
