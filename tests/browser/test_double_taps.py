"""An impatient second tap neither sends a form again nor costs a move."""

import pytest
from playwright.sync_api import expect

from puzzles.models.league import League
from tests.browser.actions import PHONE, button, press, sign_in, start_daily, tap, token
from tests.factories import PASSWORD, make_daily, make_player

pytestmark = pytest.mark.usefixtures("clock")

# Both clicks come before any answer can, however slow the machine is.
CLICK_TWICE = """button => {
  const sent = [];
  addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
  button.click();
  button.click();
  return sent;
}"""


def test_signing_up_is_sent_once(page):
    page.goto("/accounts/signup/")
    page.get_by_label("Name", exact=True).fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    assert button(page, "Create account").evaluate(CLICK_TWICE) == [True, False]
    expect(page.get_by_role("link", name="ada")).to_be_visible()


def test_a_form_can_be_sent_again_after_going_back(page):
    make_player()
    sign_in(page, "ada")
    page.goto("/leagues/")
    for name in ("Office", "Family"):
        page.get_by_label("League name").fill(name)
        assert button(page, "Create league").evaluate(CLICK_TWICE) == [True, False]
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        page.go_back()
    assert League.objects.count() == 2


def test_the_desk_sends_a_form_once_too(page):
    page.goto("/admin/")
    page.get_by_label("Name").fill("carol")
    page.get_by_label("Password").fill(PASSWORD)
    assert button(page, "Log in").evaluate(CLICK_TWICE) == [True, False]


def test_the_board_takes_no_tap_in_the_moment_after_play(new_page):
    make_daily()
    page = new_page(**PHONE)
    page.clock.install()
    page.goto("/")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    button(page, "Play").tap()
    tap(page, token(page, 0))
    expect(page.locator("#moves")).to_have_text("0")
    page.clock.run_for(500)
    tap(page, token(page, 0))
    expect(page.locator("#moves")).to_have_text("1")


def test_nor_does_a_dialog_that_opens_or_the_board_behind_one_that_closes(new_page):
    make_daily()
    page = new_page(**PHONE)
    page.clock.install()
    start_daily(page)
    press(page, 0)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    button(page, "Give up").tap()
    tap(page, button(page, "Yes, give up"))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.clock.run_for(500)
    tap(page, button(page, "Keep trying"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    tap(page, token(page, 1))
    page.clock.run_for(500)
    tap(page, token(page, 2))
    expect(page.locator("#moves")).to_have_text("2")


def test_nor_does_the_result_that_the_winning_press_brings(new_page):
    puzzle = make_daily().puzzle
    page = new_page(**PHONE)
    page.clock.install()
    start_daily(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    press(page, *puzzle.solution)
    tap(page, button(page, "Share result"))
    assert page.locator("#share-text").is_hidden()
    page.clock.run_for(500)
    tap(page, button(page, "Share result"))
    expect(page.locator("#share-text")).to_be_visible()
