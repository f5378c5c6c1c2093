import re

from playwright.sync_api import expect

from puzzles.learn.progress import progress_of
from tests.browser.actions import button, press, sign_in
from tests.factories import make_player

SAVE = "**/lessons/progress/"


def finish_witness(page):
    press(page, *range(6), board="#witness")


def expect_done(page, count):
    page.goto("/learn/")
    expect(page.get_by_text(f"{count} of 8 lessons done.")).to_be_visible()


def leave_old_list(page, names):
    page.goto("/rules/")
    page.evaluate("names => localStorage['tokenflip:lessons'] = JSON.stringify(names)", names)


def test_a_lesson_finished_in_each_of_two_tabs_makes_two(page):
    other = page.context.new_page()
    page.goto("/learn/#witness")
    other.goto("/learn/#quiet")
    finish_witness(page)
    press(other, 0, 2, 4, 5, 7, 9, 15, 17, 19, 20, 22, 24, board="#quiet")
    other.goto("/rules/")
    expect_done(other, 2)


def test_a_lost_reply_and_the_list_that_1_0_0_kept_both_reach_the_server(page, console_errors):
    page.goto("/learn/witness/")
    page.route(SAVE, lambda route: (route.fetch(), route.abort()), times=1)
    finish_witness(page)
    expect(page.get_by_text("kept in this browser")).to_be_in_viewport()
    leave_old_list(page, ["chase", "quiet", "no such lesson"])
    expect_done(page, 3)
    expect(page.get_by_role("link", name="Chasing rows (done)")).to_be_visible()
    page.evaluate("localStorage.clear()")
    expect_done(page, 3)
    console_errors.clear()


def test_a_shared_browser_keeps_each_accounts_progress_apart(page, console_errors):
    ada, bob = make_player("ada"), make_player("bob")
    leave_old_list(page, ["order"])
    sign_in(page, "ada")
    page.goto("/learn/witness/")
    page.context.clear_cookies(name="sessionid")
    finish_witness(page)
    expect(page.get_by_role("link", name="Sign in again")).to_be_in_viewport()

    sign_in(page, "bob")
    expect_done(page, 0)
    button(page, "No, it is not mine").click()
    expect_done(page, 0)
    expect(page.get_by_text(re.compile("Is it yours"))).to_be_hidden()

    page.context.clear_cookies(name="sessionid")
    sign_in(page, "ada")
    expect_done(page, 1)
    button(page, "Add it to my account").click()
    expect(page.get_by_text("2 of 8 lessons done.")).to_be_visible()
    assert progress_of(ada).done == (("witness", 0), ("order", 0))
    assert progress_of(bob).done == ()
    console_errors.clear()
