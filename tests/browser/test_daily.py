import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    fill_account_form,
    press,
    shown_board,
    sign_in,
    start_daily,
    wait_until_saved,
)
from tests.factories import at, days_ago, make_daily, make_player, play, wrong_cell

pytestmark = pytest.mark.usefixtures("clock")


def test_a_guest_warms_up_solves_signs_up_and_is_on_the_leaderboard(page):
    daily = make_daily(side=5)
    play(make_player("rival"), daily, over_par=2)
    page.goto("/")
    press(page, 0, 8, board="#intro-board")
    expect(page.locator("#coach")).to_contain_text("All white")
    button(page, "Play").click()
    assert shown_board(page) == daily.puzzle.rows
    press(page, *daily.puzzle.solution)

    expect(page.get_by_role("heading", name="Solved in 5, at par")).to_be_visible()
    expect(page.locator(".summary")).to_contain_text("You matched or beat 1 other player.")
    expect(page.locator(".summary time")).to_contain_text("in 12 h 0 min")
    page.get_by_role("link", name="Sign up to keep your rank").click()
    fill_account_form(page, "Zoë", "Create account")

    expect(page.locator(".summary")).to_contain_text("You earned 100 points.")
    page.get_by_role("link", name="The whole leaderboard").click()
    expect(page.locator(".ranks tbody th")).to_have_text(["Zoë (you)", "rival"])


def test_an_undone_slip_costs_one_move_across_a_reload(page):
    puzzle = make_daily(par=5).puzzle
    start_daily(page)
    press(page, wrong_cell(puzzle))
    page.reload()
    expect(page.locator("#moves")).to_have_text("1")
    button(page, "Undo").click()
    assert shown_board(page) == puzzle.rows
    press(page, *puzzle.solution)
    expect(page.get_by_role("heading", name="Solved in 6, over par by 1")).to_be_visible()


def test_restart_asks_first_and_brings_back_the_board_but_no_moves(page):
    puzzle = make_daily().puzzle
    start_daily(page)
    press(page, 1, 2, 3)
    button(page, "Restart").click()
    expect(page.get_by_role("dialog")).to_contain_text("still count for your rank")
    button(page, "Keep going").click()
    assert shown_board(page) == str(puzzle.board.press(1, 2, 3))
    button(page, "Restart").click()
    button(page, "Yes, restart").click()
    expect(button(page, "Undo")).to_be_disabled()
    wait_until_saved(page)
    assert shown_board(page) == puzzle.rows
    expect(page.locator("#moves")).to_have_text("3")
    assert puzzle.attempts.get().presses == [1, 2, 3, 3, 2, 1]


def test_a_clean_browser_resumes_the_streak_board_and_score(new_page):
    ada = make_player()
    for ago in range(5, 0, -1):
        play(ada, make_daily(days_ago(ago)), started=at(days_ago(ago)))
    board = make_daily().puzzle.board
    laptop, phone = new_page(), new_page()
    sign_in(laptop, "ada")
    start_daily(laptop)
    press(laptop, 0, 1, 2, 3)
    wait_until_saved(laptop)

    sign_in(phone, "ADA")
    expect(phone.locator("[data-streak]")).to_have_text("Streak 5")
    expect(phone.locator("#moves")).to_have_text("4")
    assert shown_board(phone) == str(board.press(0, 1, 2, 3))
