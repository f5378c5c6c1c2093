"""Presses outlast a lost connection, and tabs agree."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.api_client import Api
from tests.browser.actions import (
    SMALL_PHONE,
    assert_on_screen,
    button,
    choose,
    press,
    shown_board,
    sign_in,
    start_daily,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.factories import TODAY, at, make_daily, make_player, wrong_cell
from tests.services.site import wait_for

pytestmark = pytest.mark.usefixtures("clock")

PRESSES = "**/presses/"
TOMORROW = TODAY + timedelta(days=1)


@pytest.fixture
def puzzle():
    return make_daily().puzzle


@pytest.fixture(autouse=True)
def _failed_requests_are_expected(console_errors):
    yield
    console_errors[:] = [error for error in console_errors if "Failed to load" not in error]


def test_a_solve_made_offline_counts_when_it_arrives(page, puzzle):
    start_daily(page)
    page.context.set_offline(True)
    press(page, *puzzle.solution)
    expect(page.locator("#save-status")).to_contain_text("is sent when you are back online")
    assert puzzle.attempts.get().presses == []
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Solved in 5, at par")).to_be_visible()


def test_unsaved_presses_survive_a_reload_and_go_when_the_server_is_back(page, puzzle):
    start_daily(page)
    page.route(PRESSES, lambda route: route.fulfill(status=503, body="Restarting"))
    press(page, 1, 2, 3)
    page.reload()
    expect(page.locator("#save-status")).to_contain_text("Not saved yet")
    assert shown_board(page) == str(puzzle.board.press(1, 2, 3))
    page.unroute(PRESSES)
    wait_until_saved(page)
    expect(page.locator("#announcer")).to_have_text("Saved")
    assert puzzle.attempts.get().presses == [1, 2, 3]


def test_a_lost_answer_counts_no_press_twice(page, puzzle):
    start_daily(page)
    page.route(PRESSES, lambda route: (route.fetch(), route.abort()), times=2)
    press(page, 1, 2, 3)
    wait_until_saved(page)
    assert puzzle.attempts.get().presses == [1, 2, 3]


def test_presses_left_behind_are_sent_from_any_other_page(page, puzzle):
    start_daily(page)
    page.route(PRESSES, lambda route: route.abort())
    press(page, 1, 2)
    page.goto("about:blank")
    page.unroute(PRESSES)
    page.goto("/archive/")
    wait_for(lambda: puzzle.attempts.get().presses == [1, 2], "the presses", seconds=20)


def test_two_tabs_follow_each_other(page, puzzle):
    start_daily(page)
    other = page.context.new_page()
    other.goto("/")
    press(page, 1)
    expect(other.locator("#moves")).to_have_text("1")
    press(other, 2, 3)
    expect(page.locator("#moves")).to_have_text("3")
    wait_until_saved(other)
    assert shown_board(page) == shown_board(other) == str(puzzle.board.press(1, 2, 3))
    assert puzzle.attempts.get().presses == [1, 2, 3]
    choose(other, "Give up")
    wait_until_unshielded(other)
    other.locator('[data-part="question-yes"]').click()
    expect(page.locator("#play")).to_have_attribute("data-phase", "ended")


def test_a_stale_device_gives_way_and_says_so(new_page, puzzle):
    make_player()
    laptop, phone = new_page(), new_page(**SMALL_PHONE)
    sign_in(laptop, "ada")
    start_daily(laptop)
    sign_in(phone, "ada")
    press(laptop, 1, 2)
    wait_until_saved(laptop)
    wait_until_unshielded(phone)
    press(phone, 30)
    expect(phone.get_by_role("alert")).to_contain_text("another device")
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("scrollY") == 0
    assert shown_board(phone) == str(puzzle.board.press(1, 2))
    press(phone, 3)
    wait_until_saved(phone)
    assert puzzle.attempts.get().presses == [1, 2, 3]


@pytest.mark.parametrize("elsewhere", ["a press", "giving up"])
def test_a_solve_that_another_device_overtook_is_told_of_and_offered(page, puzzle, elsewhere):
    ada = make_player()
    sign_in(page, "ada")
    start_daily(page)
    page.route(PRESSES, lambda route: route.abort())
    press(page, *puzzle.solution)
    page.goto("about:blank")
    page.unroute(PRESSES)
    phone, path, slip = Api(ada), f"attempts/{puzzle.attempts.get().pk}/", wrong_cell(puzzle)
    phone.post(f"{path}presses/", {"offset": 0, "cells": [slip]})
    if elsewhere == "giving up":
        phone.post(f"{path}give-up/")

    page.goto("/rules/")
    page.get_by_role("link", name="See the saved board").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "come to 6" if elsewhere == "a press" else "not ranked"
    )
    if elsewhere == "a press":
        assert shown_board(page) == str(puzzle.board.press(slip))
    choose(page, "Play my solve")
    expect(page.get_by_role("heading", name="Solved in")).to_be_visible()
    assert list(puzzle.attempts.filter(state="solved").values_list("kind", "score")) == [
        ("first", 6) if elsewhere == "a press" else ("replay", 5)
    ]
    assert not page.evaluate("Object.keys(localStorage).some(key => key.includes('overruled'))")


def test_a_failed_start_leaves_play_in_reach(new_page, puzzle):
    page = new_page(**SMALL_PHONE)
    page.route("**/attempt/", lambda route: route.abort(), times=1)
    page.goto("/")
    button(page, "Play").click()
    problem, play = page.locator("#problem"), button(page, "Play")
    assert_on_screen(page, problem, play)
    assert problem.bounding_box()["y"] + problem.bounding_box()["height"] < play.bounding_box()["y"]


@pytest.mark.parametrize("way_back", ["the tab", "Back"])
def test_coming_back_next_morning_offers_the_new_puzzle(page, puzzle, clock, way_back):
    make_daily(TOMORROW, published=False)
    clock.move_to(at(TODAY, 22))
    start_daily(page)
    press(page, *puzzle.solution)
    expect(page.get_by_role("heading", name="Solved in 5")).to_be_visible()
    if way_back == "Back":
        page.goto("/archive/")
    clock.move_to(at(TOMORROW, 8))
    if way_back == "Back":
        page.go_back()
    else:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("heading", name="Puzzle 2")).to_be_visible()
    expect(button(page, "Play")).to_be_visible()


@pytest.mark.parametrize("path", ["/", f"/daily/{TODAY}/"])
def test_midnight_never_takes_away_a_board_in_play(page, puzzle, clock, path):
    clock.move_to(at(TOMORROW, 0) - timedelta(seconds=1))
    start_daily(page, path)
    place = page.locator("#board").bounding_box()
    clock.move_to(at(TOMORROW, 0, 2))
    expect(page.get_by_role("link", name="Play today’s puzzle")).to_be_visible()
    assert page.locator("#board").bounding_box() == place
    press(page, *puzzle.solution)
    expect(page.locator(".summary")).to_contain_text("Sign up to keep your rank")


def test_the_way_back_to_yesterdays_puzzle_shares_a_phone_with_todays(new_page, puzzle, clock):
    make_daily(TOMORROW, published=False)
    clock.move_to(at(TODAY, 23, 50))
    page = new_page(**SMALL_PHONE)
    start_daily(page)
    page.evaluate("scrollTo(0, 80)")
    clock.move_to(at(TOMORROW, 0, 2))
    page.reload()
    way_back = page.get_by_role("link", name="Finish Puzzle 1")
    assert_on_screen(page, way_back, button(page, "Play"))
    choose(page, "Play")
    assert_on_screen(page, way_back, page.locator("#board"), button(page, "Undo"))
