"""Hints, the pencil and Preview, and the warnings that come before them."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from puzzles.play import attempts
from solver import Board, Geometry, solve
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    assert_on_screen,
    choose,
    marked,
    press,
    shown_board,
    sign_in,
    start_daily,
    token,
    wait_until_saved,
)
from tests.factories import TODAY, at, days_ago, make_daily, make_player, play

pytestmark = pytest.mark.usefixtures("clock")

HINT = "**/hint/"
# No press on the top row, and no whole cross to be seen.
CHASE = Board(Geometry(5, 5)).press(6, 7, 11, 13, 18)


@pytest.fixture
def failed_requests(console_errors):
    yield
    console_errors[:] = [error for error in console_errors if "Failed to load" not in error]


def card(page):
    return page.get_by_role("region", name="Hint")


def test_a_hint_warns_once_comes_in_three_depths_and_fits_a_phone(new_page):
    puzzle = make_daily(board=CHASE).puzzle
    page = new_page(**SMALL_PHONE)
    start_daily(page)
    board_at = page.locator("#board").bounding_box()
    choose(page, "Hint")
    expect(page.get_by_role("dialog")).to_contain_text("costs your rank")
    expect(page.get_by_role("dialog")).not_to_contain_text("streak")
    choose(page, "Keep trying")
    assert not puzzle.attempts.get().assisted

    choose(page, "Hint", "Show a hint")
    expect(card(page)).to_contain_text("Hint 1 of 3")
    edge = marked(page, "band")
    assert len(edge) == 5
    assert marked(page, "suggested") == []
    choose(page, "Tell me more")
    assert marked(page, "ruled-out") == edge
    expect(page.locator("#board .clue")).to_have_attribute("aria-label", name_with("black", "clue"))
    assert_on_screen(page, card(page))
    assert page.locator("#board").bounding_box() == board_at
    assert_accessible(page)
    choose(page, "Show the press")
    (cell,) = marked(page, "suggested")
    assert cell in puzzle.solution

    press(page, cell)
    expect(card(page)).to_be_hidden()
    assert marked(page, "band") == []
    page.reload()
    expect(page.locator("[data-part=assisted]")).to_be_visible()
    choose(page, "Hint")
    expect(card(page)).to_contain_text("Hint 1 of 3")
    press(page, *(other for other in puzzle.solution if other != cell))
    expect(page.locator(".summary")).to_contain_text("hint")


def name_with(*words):
    return re.compile(".*".join(words))


@pytest.mark.usefixtures("failed_requests")
def test_a_lost_hint_is_offered_again_free_and_a_press_meanwhile_gets_its_own(new_page):
    make_daily(board=CHASE)
    page = new_page(**SMALL_PHONE)
    start_daily(page)
    page.route(HINT, lambda route: (route.fetch(), route.abort()), times=1)
    choose(page, "Hint", "Show a hint")
    expect(page.get_by_role("alert")).to_contain_text("costs nothing more")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-part=assisted]")).to_be_visible()

    held = []
    page.route(HINT, lambda route: held.append((route, route.fetch())), times=1)
    choose(page, "Hint")
    while not held:
        page.evaluate("0")
    route, stale = held[0]
    press(page, stale.json()["cell"])
    route.fulfill(response=stale)
    choose(page, "Tell me more", "Show the press")
    assert solve(CHASE.press(stale.json()["cell"], *marked(page, "suggested"))).length == 3


def test_someone_lost_is_taken_back_or_led_to_the_end(new_page):
    board = Board(Geometry(5, 5)).press(0, 1, 9, 20, 24)
    make_daily(days_ago(1), board=board)
    page = new_page(**SMALL_PHONE)
    start_daily(page, f"/daily/{days_ago(1)}/")
    press(page, 0, 12, 13)
    choose(page, "Hint")
    expect(card(page)).to_contain_text("Undo your last 2 moves")
    choose(page, "Go back")
    assert shown_board(page) == str(board.press(0))
    expect(page.locator("#moves")).to_have_text("3")

    choose(page, "Hint", "I’m lost")
    choose(page, "Read the method")
    expect(page.get_by_role("dialog").locator("p")).to_have_count(4)
    choose(page, "Close")
    while "b" in shown_board(page):
        page.locator("#board .suggested").first.click()
    expect(page.locator(".summary")).to_contain_text("Solved in")


def test_marks_are_counted_previewed_and_played(page):
    puzzle = make_daily(board=CHASE).puzzle
    start_daily(page)
    choose(page, "Pencil")
    press(page, 0, 0, 6, 7)
    expect(token(page, 0)).to_have_attribute("aria-label", name_with("not this one"))
    expect(page.locator(".stats")).to_contain_text("2 of 5")

    choose(page, "Preview")
    expect(page.get_by_role("dialog")).to_contain_text("costs your rank")
    assert shown_board(page) == puzzle.rows
    choose(page, "Show the preview")
    expect(page.get_by_role("grid", name="Preview of your marks")).to_be_visible()
    expect(page.locator("[data-part=assisted]")).to_be_visible()
    press(page, 11)
    assert shown_board(page) == str(CHASE.press(6, 7, 11))
    assert puzzle.attempts.get().presses == []

    choose(page, "Play my marks")
    wait_until_saved(page)
    attempt = puzzle.attempts.get()
    assert (attempt.presses, attempt.help_note) == ([6, 7, 11], "With Preview.")
    assert (marked(page, "pencilled"), marked(page, "ruled-out")) == ([], [0])
    choose(page, "Undo")
    assert marked(page, "pencilled") == [11]


def test_marks_from_the_first_release_open_and_two_tabs_keep_each_others(page):
    puzzle = make_daily().puzzle
    start_daily(page)
    key = f"tokenflip:pencil:{puzzle.attempts.get().pk}"
    page.evaluate("key => localStorage.setItem(key, '[3, 4]')", key)
    other = page.context.new_page()
    other.goto("/")
    token(other, 5).click(button="right")
    # The M key of a Russian layout.
    token(page, 6).dispatch_event("keydown", {"key": "ь", "code": "KeyM"})
    for tab in (page, other):
        expect(tab.locator("#board .pencilled")).to_have_count(4)
        assert marked(tab, "pencilled") == [3, 4, 5, 6]


def test_giving_up_yesterdays_daily_in_its_last_hour_warns_of_rank_and_streak(page, clock):
    ada = make_player()
    play(ada, make_daily(days_ago(1)))
    attempt = attempts.start_daily(ada, make_daily(), at(TODAY, 23))
    clock.move_to(at(TODAY + timedelta(days=1), 0, 30))
    sign_in(page, "ada")
    page.goto(attempt.get_absolute_url())
    choose(page, "Give up")
    expect(page.get_by_role("dialog")).to_contain_text("no rank")
    expect(page.get_by_role("dialog")).to_contain_text("Your streak will end")
