from playwright.sync_api import expect

from puzzles.boards import proving
from puzzles.models import Daily, Puzzle
from solver import Board, solve
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    marked,
    press,
    shown_board,
    start_daily,
)
from tests.browser.test_desk import enter_desk
from tests.desk import ahead, make_staff, url
from tests.factories import at

HEART = "wbbwbbw/bbbbbbb/bbbbbbb/bbbbbbb/wbbbbbw/wwbbbww/wwwbwww"
NOTE = "Happy Valentine’s Day <3"


def fit_at(page, number):
    return page.locator("#fits li").nth(number)


def fitted_board(page, number):
    return shown_board(page, f"#fits li:nth-child({number + 1})")


def test_a_heart_is_fitted_to_a_saturday_and_its_solver_reads_the_note(new_page, clock):
    make_staff()
    desk = enter_desk(new_page())
    desk.goto(url("puzzle_add"))
    desk.get_by_label("Columns").select_option("7")
    desk.get_by_label("Rows").select_option("7")
    button(desk, "Invert").click()
    press(desk, *(cell for cell, token in enumerate(HEART.replace("/", "")) if token == "w"))
    expect(desk.locator("#draft-par")).to_have_text("18")

    desk.get_by_label("Aim for").select_option(label="Saturday’s recipe")
    button(desk, "Make it easier").click()
    expect(desk.locator("#fits li")).to_have_count(4)
    fitted = fitted_board(desk, 0)
    changed = Board.parse(fitted).black ^ Board.parse(HEART).black
    assert sum(1 << cell for cell in marked(desk, "suggested", "#fits li:first-child")) == changed
    for number in (1, 0):
        fit_at(desk, number).click()
        assert shown_board(desk) == fitted_board(desk, number)
    button(desk, "Undo").click()
    assert shown_board(desk) == HEART
    fit_at(desk, 0).get_by_role("button", name="Par").press("Enter")

    desk.get_by_label("Note").fill(NOTE)
    button(desk, "Save").click()
    expect(desk.locator("#status")).to_have_text("Pending")
    proving.verify(Puzzle.objects.get(origin=Puzzle.Origin.DRAWN))
    expect(desk.get_by_label("Date")).to_have_value(str(saturday := ahead(3)))
    button(desk, "Schedule").click()
    expect(desk.get_by_text("Saturday 6 February 2027: Scheduled")).to_be_visible()
    assert 9 <= Daily.objects.get(date=saturday).puzzle.par <= 11

    clock.move_to(at(saturday))
    player = new_page(**SMALL_PHONE)
    start_daily(player)
    assert shown_board(player) == fitted
    assert "Valentine" not in player.content()
    press(player, *solve(Board.parse(fitted)).cells)
    expect(player.get_by_text(NOTE)).to_be_visible()


def test_the_lab_draws_a_letter_keeps_its_locks_and_fills_an_outline(new_page, clock):
    page = new_page(**SMALL_PHONE)
    page.goto("/lab/")
    page.get_by_label("letters or digits").fill("t")
    page.keyboard.press("Enter")
    expect(page.locator("#board .cell")).to_have_count(49)
    button(page, "Lock").click()
    press(page, 1, 2, 45)
    button(page, "Mirror").click()
    assert marked(page, "locked") == [4, 5, 45]

    button(page, "Make it easier").click()
    expect(fit_at(page, 0)).to_contain_text("Medium")
    assert not {4, 5, 45} & set(marked(page, "suggested", "#fits"))
    assert_accessible(page)

    # Offers belong to the drawing that they came from.
    button(page, "Hole").click()
    press(page, 0)
    expect(page.locator("#fits li")).to_have_count(0)
    page.get_by_label("Aim for").select_option("easy")
    button(page, "Fill this outline").click()
    fit_at(page, 0).click()
    expect(page.locator("#facts")).to_contain_text("rated easy")
    assert shown_board(page).startswith("_")
