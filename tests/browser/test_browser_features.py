"""What a browser, its extensions or its device can do to a page."""

import re

from playwright.sync_api import expect

from tests.browser.actions import SMALL_PHONE, choose, press, sign_in, start_daily
from tests.factories import make_daily, make_player, play

SERVER_NOW = "import('/static/tokenflip/js/time.js').then((time) => time.serverNow())"


def test_dark_reader_is_locked_out_and_the_sites_dark_theme_stands_in(page):
    page.goto("/rules/")
    # The mark that Dark Reader puts on a page as it starts.
    page.evaluate("document.documentElement.dataset.darkreaderScheme = 'dark'")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator('meta[name="darkreader-lock"]')).to_have_count(1)


def test_no_name_is_offered_for_translation(page, clock):
    play(make_player("Rose"), make_daily())
    sign_in(page, "Rose")
    for path in ("/", "/compete/", "/more/", "/accounts/"):
        page.goto(path, wait_until="networkidle")
        names = page.locator("body").get_by_text("Rose")
        assert set(names.evaluate_all("all => all.map(one => one.translate)")) == {False}, path
    page.evaluate("document.body.append(window.late = document.createElement('bdi'))")
    assert page.evaluate("late.translate") is False


def test_the_clock_runs_on_when_the_devices_is_set(page, clock):
    make_daily()
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + (window.shift ?? 0) }")
    start_daily(page)
    before = page.evaluate(SERVER_NOW)
    page.evaluate("window.shift = -3600e3")
    expect(page.locator("#time")).to_have_text(re.compile(r"^0:(?!00)"))
    assert 0 <= page.evaluate(SERVER_NOW) - before < 60_000
    with page.expect_response("**/healthz"):
        page.evaluate("window.shift = 3600e3")
        page.evaluate(SERVER_NOW)
    press(page, 1)
    expect(page.locator("#time")).to_have_text(re.compile(r"^0:\d\d$"))
    assert abs(page.evaluate(SERVER_NOW) - before) < 60_000


def test_a_cancelled_share_sheet_changes_nothing(new_page, clock):
    puzzle, page = make_daily().puzzle, new_page(**SMALL_PHONE)
    page.add_init_script("""
      navigator.share = () => (window.opened = true, Promise.reject({ name: "AbortError" }));
      navigator.clipboard.writeText = async () => (window.copied = true);
    """)
    start_daily(page)
    press(page, *puzzle.solution)
    choose(page, "Share result")
    assert page.evaluate("[window.opened, window.copied]") == [True, None]
    expect(page.locator("#share-box")).to_be_hidden()


def test_the_browser_is_asked_to_keep_storage_once_presses_must_wait(page, clock, console_errors):
    make_daily()
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    start_daily(page)
    assert page.evaluate("window.asked") is None
    page.route("**/presses/", lambda route: route.abort())
    press(page, 1)
    page.wait_for_function("() => window.asked")
    page.close()
    console_errors.clear()
