"""Planning in pencil: guesses and their notes, dragging, undoing, and hints that read the marks."""

import pytest
from playwright.sync_api import expect

from solver import Board, Geometry
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    choose,
    marked,
    press,
    shown_board,
    start_daily,
    token,
    wait_until_saved,
)
from tests.factories import make_daily

pytestmark = pytest.mark.usefixtures("clock")


def switch_on(page):
    with page.expect_response("**/drag.js"):
        choose(page, "Pencil")


def drag(page, first, last):
    """With a finger, which the browser would otherwise take for scrolling."""
    touch = page.context.new_cdp_session(page)
    for kind, cell in [("touchStart", first), ("touchMove", last)]:
        box = token(page, cell).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_guesses_on_the_largest_board_fit_a_phone_and_ask_the_site_nothing(new_page):
    puzzle = make_daily(board=Board(Geometry(10, 10)).press(3, 15, 47, 82)).puzzle
    page, asked = new_page(**SMALL_PHONE), []
    start_daily(page)
    press(page, 99)
    wait_until_saved(page)
    place = page.locator("#board").bounding_box()
    switch_on(page)
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    expect(button(page, "Undo mark")).to_be_disabled()
    choose(page, "Guess")
    drag(page, 0, 9)
    expect(page.locator("#board .ruled-out.guess")).to_have_count(10)
    press(page, 12, 13)
    choose(page, "Rub out guess")
    press(page, 1, 20)
    choose(page, "Guess")
    press(page, 6, 31)
    assert (marked(page, "depth-1"), marked(page, "depth-2")) == ([1, 20], [6, 31])
    expect(page.locator(".stats")).to_contain_text("Over par")
    assert page.locator("#board").bounding_box() == place
    assert_on_screen(page, page.locator("#board"), button(page, "Clear"), button(page, "Give up"))
    assert_accessible(page)

    choose(page, "Play my marks", "Keep planning", "Clear")
    assert marked(page, "pencilled") == []
    assert asked == []
    page.reload()
    other = page.context.new_page()
    other.goto("/")
    expect(button(page, "Pencil")).to_have_attribute("aria-pressed", "true")
    choose(page, "Undo mark", "Rub out guess", "Rub out guess", "Undo mark", "Redo mark")
    for tab in (page, other):
        expect(token(tab, 1)).to_have_accessible_name(
            "column 2, row 1, white, guess tried, marks used: 2"
        )
        assert (marked(tab, "pencilled"), marked(tab, "tried")) == ([], [1, 5])
    assert shown_board(page) == str(puzzle.board.press(99))
    attempt = puzzle.attempts.get()
    assert (attempt.presses, attempt.assisted) == ([99], False)


def test_a_keyboard_plans_and_a_hint_reads_the_marks(page):
    make_daily(board=Board(Geometry(5, 5)).press(1, 7, 14, 20, 24))
    start_daily(page)
    switch_on(page)
    token(page, 0).focus()
    for key in ("g", "ArrowDown", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_have_text(
        "Marked to press: from column 1, row 2 to column 5, row 2. That makes 6, which is over par."
    )
    page.keyboard.press("z")
    assert marked(page, "pencilled") == [0]
    page.keyboard.press("y")
    expect(token(page, 9)).to_have_accessible_name(
        "column 5, row 2, black, pencil mark, after the first guess"
    )

    choose(page, "Hint", "Show a hint")
    card = page.get_by_role("region", name="Hint")
    expect(card).to_contain_text("The highlighted guess cannot lead")
    choose(page, "Rub out guess")
    expect(card).to_be_hidden()
    press(page, 1)
    choose(page, "Hint", "Tell me more", "Show me")
    assert marked(page, "suggested") == [7]
    press(page, 7, 14, 20, 24)
    choose(page, "Hint")
    expect(card).to_contain_text("Your marks solve the board")
    choose(page, "Play my marks")
    expect(page.locator(".summary")).to_be_visible()
