"""Every way of scheduling a board far from its day's recipe says how, and asks."""

import pytest
from django.core.management import call_command

from puzzles.daily import recipes
from puzzles.desk import misfits
from puzzles.models import Daily, Puzzle
from tests.desk import Desk, ahead, as_shown, make_chosen
from tests.factories import make_puzzle

pytestmark = pytest.mark.usefixtures("db", "clock")

HEART = "wbbwbbw/bbbbbbb/bbbbbbb/bbbbbbb/wbbbbbw/wwbbbww/wwwbwww"
SATURDAY, MONDAY = ahead(3), ahead(5)
HOW = "far from Monday’s recipe: it is 7×7, not 4×4 to 5×5; its par is 18, not 3 to 4"


def calendar():
    return dict(Daily.objects.filter(is_curated=True).values_list("date", "puzzle"))


def for_monday():
    return make_puzzle(side=5, par=3, technique="crosses")


def for_saturday():
    return make_puzzle(side=7, par=10, technique="one-guess")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, ""),
        ({"width": 6, "par": 6, "technique": "chase"}, ""),
        ({"par": None, "technique": ""}, ""),
        ({"height": 7}, "it is 5×7, not 4×4 to 5×5."),
        ({"par": 7, "width": 6}, "it is 6×5, not 4×4 to 5×5; its par is 7, not 3 to 4."),
        ({"technique": "one-guess"}, "its technique is one guess, not "),
        ({"wrap": True}, "its edges wrap."),
        ({"shapes": [[0]]}, "its presses are not crosses."),
    ],
)
def test_only_a_large_difference_counts_and_then_all_are_named(fields, words):
    puzzle = Puzzle(**{"width": 5, "height": 5, "par": 3, "technique": "crosses"} | fields)
    said = misfits.how_far(puzzle, recipes.default_recipe(0))
    assert words in said
    assert bool(said) == bool(words)


def test_scheduling_asks_and_changes_nothing_until_the_answer():
    desk, heart = Desk(), make_puzzle(HEART)
    automatic = make_puzzle()
    Daily.objects.create(date=MONDAY, puzzle=automatic, key=automatic.key)
    question = desk.post("day_assign", day=MONDAY, puzzle=heart.pk)
    assert HOW in question.text
    assert (calendar(), Daily.objects.get(date=MONDAY).puzzle) == ({}, automatic)
    assert desk.previewed == set()
    assert "Scheduled" in desk.say("day_assign", **as_shown(question))
    assert calendar() == {MONDAY: heart.pk}
    assert HOW in desk.get("puzzle_change", heart.pk).text


def test_a_puzzles_page_suggests_a_day_that_it_fits_which_needs_no_question():
    desk, puzzle = Desk(), for_saturday()
    assert desk.get("puzzle_change", puzzle.pk).context["suggested_day"] == SATURDAY
    assert "Scheduled" in desk.say("day_assign", day=SATURDAY, puzzle=puzzle.pk)


def test_replacing_a_chosen_puzzle_is_one_question():
    desk, heart = Desk(), make_puzzle(HEART)
    make_chosen(MONDAY)
    question = desk.post("day_assign", day=MONDAY, puzzle=heart.pk)
    assert HOW in question.text
    desk.post("day_assign", **as_shown(question))
    assert calendar() == {MONDAY: heart.pk}


def test_a_swap_asks_about_both_days():
    desk, small, large = Desk(), for_monday(), for_saturday()
    desk.post("day_assign", day=MONDAY, puzzle=small.pk)
    desk.post("day_assign", day=SATURDAY, puzzle=large.pk)
    question = desk.post("day_move", source=f"{MONDAY}:{small.pk}", target=f"{SATURDAY}:{large.pk}")
    assert "far from Monday’s" in question.text
    assert "far from Saturday’s" in question.text
    assert calendar() == {MONDAY: small.pk, SATURDAY: large.pk}
    desk.post("day_move", **as_shown(question))
    assert calendar() == {MONDAY: large.pk, SATURDAY: small.pk}
    assert "has changed" in desk.get("day_misfit", source="x").text


def test_filling_leaves_a_far_puzzle_unticked():
    fitting, _ = make_puzzle(side=6, par=5, technique="chase"), make_puzzle(HEART)
    page = Desk().get("fill")
    assert "far from Friday’s recipe: it is 7×7, not 6×6; its par is 18" in page.text
    assert as_shown(page)["slot"] == [f"{ahead(1)}:{fitting.pk}"]


def test_redrawing_a_scheduled_puzzle_asks_about_that_very_board():
    desk, puzzle = Desk(shows_boards=True), make_chosen(MONDAY).puzzle
    question = desk.post("puzzle_change", puzzle.pk, board=HEART)
    assert HOW in question.text
    agreed = question.context["form"].far_board
    assert "Save anyway" in desk.post("puzzle_change", puzzle.pk, board="bb/bb", anyway=agreed).text
    assert Daily.objects.get(date=MONDAY).puzzle.rows == puzzle.rows
    desk.post("puzzle_change", puzzle.pk, board=HEART, anyway=agreed)
    assert Daily.objects.get(date=MONDAY).puzzle.rows == HEART


def test_an_import_says_how(tmp_path, capsys):
    text = f"board,date\n{HEART},{MONDAY}\nbbw/bww/www,\n"
    preview = Desk().post("import", text=text)
    assert HOW in preview.text
    assert "Import 2 puzzles anyway" in preview.text
    (file := tmp_path / "in.csv").write_text(text)
    call_command("import_puzzles", file, "--dry-run")
    assert HOW in capsys.readouterr().out
