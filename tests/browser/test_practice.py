import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt
from solver import Board, solve
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    button,
    press,
    shown_board,
    sign_in,
    wait_until_unshielded,
)
from tests.factories import days_ago, make_daily, make_player, play, winning_presses

pytestmark = pytest.mark.usefixtures("clock")


def test_a_preset_is_solved_on_a_phone_and_the_next_board_follows(new_page):
    page = new_page(**PHONE)
    page.goto("/archive/")
    page.get_by_role("link", name="Train").tap()
    page.get_by_role("link", name="Practice").tap()
    page.get_by_role("button", name="Wrapped").tap()
    press(page, *solve(Board.parse(shown_board(page), wrap=True)).cells)
    expect(page.get_by_role("heading", name="at par")).to_contain_text("Solved in")
    for count, name in enumerate(["Try this one again", "Next board"], 2):
        expect(button(page, name)).to_be_visible()
        wait_until_unshielded(page)
        with page.expect_navigation():
            button(page, name).evaluate("it => { it.click(); it.click(); }")
        expect(page.locator("#moves")).to_have_text("0")
        assert Attempt.objects.count() == count
        if name != "Next board":
            page.go_back()
    expect(page.locator("#board")).to_have_accessible_name("Board, 5 by 5, edges wrap around")
    page.goto("/practice/")
    expect(page.locator("tbody td:last-child")).to_contain_text(["In play"])
    assert_accessible(page)


def test_an_impossible_order_is_explained_and_can_be_corrected(page, console_errors):
    page.goto("/practice/")
    expect(page.get_by_label("Par", exact=True)).to_be_hidden()
    page.get_by_label("Width").select_option("4")
    page.get_by_label("Height").select_option("4")
    page.get_by_label("Difficulty").select_option("An exact par")
    page.get_by_label("Par", exact=True).fill("8")
    button(page, "Make a board").click()
    expect(page.get_by_role("alert")).to_contain_text("4×4")
    assert_accessible(page)
    assert "400" in console_errors.pop()
    page.get_by_label("Par", exact=True).fill("7")
    with page.expect_navigation():
        button(page, "Make a board").evaluate("it => { it.click(); it.click(); }")
    assert (solve(Board.parse(shown_board(page))).length, Attempt.objects.count()) == (7, 1)


def test_a_past_daily_is_played_from_the_calendar(new_page):
    ada, rival = make_player(), make_player("rival")
    missed = make_daily(days_ago(5))
    play(rival, missed)
    play(ada, make_daily(days_ago(4)), over_par=2)
    page = new_page(**PHONE)
    sign_in(page, "ada")
    page.goto("/archive/")
    page.get_by_role("link", name="January 2027").tap()
    expect(page.get_by_role("link", name="Puzzle 2")).to_contain_text("+2")
    page.get_by_role("link", name="Puzzle 1").tap()
    button(page, "Play").tap()
    press(page, *winning_presses(missed.puzzle, over_par=1))
    expect(page.locator(".summary")).to_contain_text("You would have placed 2nd")
    page.goto("/archive/?month=2027-01")
    expect(page.get_by_role("link", name="Puzzle 1")).to_contain_text("+1, after its day")
    assert_accessible(page)


def test_the_chosen_theme_holds_from_page_to_page(page):
    page.goto("/more/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 242, 233)")
    page.get_by_label("Dark").check()
    page.goto("/archive/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 25, 23)")
    page.goto("/more/")
    expect(page.get_by_label("Dark")).to_be_checked()
    page.get_by_label("Automatic").check()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 242, 233)")
