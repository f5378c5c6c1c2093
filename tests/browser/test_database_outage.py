import requests
from playwright.sync_api import expect

from solver import Board, solve
from tests.browser.actions import press, shown_board, start_daily, wait_until_saved
from tests.services.servers import Postgres
from tests.services.site import Site, wait_for


def test_presses_wait_in_the_browser_until_the_database_is_back(
    tmp_path, open_browser, console_errors
):
    with Postgres() as database, Site(tmp_path, DATABASE_URL=database.new_database()) as site:
        page = open_browser(site.url)
        start_daily(page)
        first, *middle, last = solve(Board.parse(shown_board(page))).cells
        press(page, first)
        wait_until_saved(page)

        database.stop()
        with page.expect_response(lambda answer: answer.status == 503) as refused:
            press(page, *middle)
        assert refused.value.json()["code"] == "unavailable"
        expect(page.locator("#save-status")).to_contain_text("Not saved yet")
        health = requests.get(f"{site.url}/healthz", timeout=60)
        assert (health.status_code, health.json()["database"]) == (503, "down")
        # Even leaving the page loses nothing.
        assert page.reload().status == 503
        expect(page.get_by_role("heading", name="Back in a moment")).to_be_visible()

        database.start()
        wait_for(lambda: page.reload().ok, "the site to recover")
        expect(page.locator("#moves")).to_have_text(str(1 + len(middle)))
        wait_until_saved(page)

        # With the page left open, the browser sends the winning press by itself.
        database.stop()
        with page.expect_response(lambda answer: answer.status == 503):
            press(page, last)
        database.start()
        wait_for(
            lambda: (
                page.wait_for_timeout(200)
                or site.query("SELECT score FROM puzzles_attempt WHERE state = 'solved'")
            ),
            "the win to be saved",
        )
        assert site.query("SELECT presses FROM puzzles_attempt") == [([first, *middle, last],)]
        assert "Restarting" not in site.output
        expect(page.get_by_role("heading", name="at par")).to_be_visible()
        page.close()
    assert all("503" in error for error in console_errors), console_errors
    console_errors.clear()
