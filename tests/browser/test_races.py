"""Races and challenges on the real server, which holds streams open."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from solver import Board, solve
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    choose,
    fill_account_form,
    press,
    shown_board,
    tap,
    token,
    wait_until_unshielded,
)
from tests.services.site import Site

# Pars of 1 and 2.
BOARDS = "wbww\nbbbw\nwbww\nwwww\n\nbbww\nbwww\nwwwb\nwwbb"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("races")) as site:
        yield site


def sign_up_to_host(page, name):
    """What was filled in before signing up is still there afterwards."""
    page.get_by_text("My own").click(force=True)
    page.get_by_label("Paste up to").fill(BOARDS)
    page.get_by_label("Name (optional)").fill("Friday <race>")
    choose(page, "Sign in to host")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    fill_account_form(page, name, "Create account")
    expect(page.get_by_label("Paste up to")).to_have_value(BOARDS)


def join(page, nickname):
    page.get_by_label("Nickname", exact=True).fill(nickname)
    choose(page, "Join")


def reach(page, number):
    """The solution of that board, once it takes taps."""
    expect(page.locator("#race")).to_have_attribute("data-board", str(number))
    wait_until_unshielded(page)
    return solve(Board.parse(shown_board(page))).cells


def clear(page, number, wasting=()):
    for cell in (*wasting, *reach(page, number)):
        tap(page, token(page, cell))


def table(page):
    return page.locator("#standings tr")


def test_a_race_with_a_projector_and_three_phones(site, open_browser, console_errors):
    host = open_browser(site.url)
    host.goto("/races/")
    assert_accessible(host)
    sign_up_to_host(host, "teacher")
    host.route("**/api/v1/races/", lambda route: (route.fetch(), route.abort()), times=1)
    choose(host, "Open the lobby")
    expect(host.locator("#order-problem")).to_contain_text("cannot be reached")
    choose(host, "Open the lobby")
    code = host.locator("#race-code").inner_text()
    assert site.query("SELECT code FROM puzzles_race WHERE seconds = 300") == [
        (code.replace(" ", ""),)
    ]
    link = host.get_by_label("Link").input_value()
    projector = open_browser(site.url)
    projector.goto(host.get_by_role("link", name="Open the projector").get_attribute("href"))
    expect(projector.get_by_text(code).first).to_be_attached()

    otter, heron, lynx, pest = (open_browser(site.url, **SMALL_PHONE) for _ in range(4))
    otter.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000;")
    otter.goto("/races/")
    otter.get_by_label("Join with a code").fill(code.lower())
    choose(otter, "Join")
    otter.wait_for_url(link)
    join(otter, "Otter")
    heron.goto(link)
    join(heron, "otter")
    expect(heron.get_by_text("Someone here has that nickname")).to_be_visible()
    join(heron, "Heron")
    pest.goto(link)
    join(pest, "Pest")
    choose(host, "Remove Pest", "Yes, remove")
    expect(pest.get_by_text("The host has removed you")).to_be_visible()
    pest.close()
    expect(projector.locator("#names li")).to_have_text(["Heron", "Otter"])
    host.context.clear_cookies(name="sessionid")
    choose(host, "Lock the lobby")
    fill_account_form(host, "teacher", "Sign in")
    choose(host, "Lock the lobby")
    lynx.goto(link)
    expect(lynx.get_by_text("The host has locked this")).to_be_visible()
    assert_accessible(otter)

    otter.locator("#countdown").evaluate("""(count) => new MutationObserver(() => {
        (window.counted ??= []).push(count.textContent);
    }).observe(count, {childList: true})""")
    choose(host, "Unlock the lobby", "Start the race")
    clear(otter, 1)
    assert set(otter.evaluate("counted")) & set("54321")
    expect(otter.locator("#clock")).to_have_text(re.compile("^[345]:"))
    expect(otter.locator("#standing")).to_have_text("1st of 2")
    expect(projector.locator("#lanes .points").first).to_have_text("100")
    assert projector.locator(".board").count() == 0

    # Heron plays on with no network, and comes back to a page that has to be loaded again.
    reach(heron, 1)
    heron.context.set_offline(True)
    clear(heron, 1, wasting=(15, 15))
    first, last = reach(heron, 2)
    tap(heron, token(heron, first))
    expect(heron.locator("#note")).to_contain_text("No connection")
    choose(heron, "Pencil")
    tap(heron, token(heron, 6))
    for part in ("#clock", "#board", "#give-up", "#note", "[data-part=clear-marks]"):
        box = heron.locator(part).bounding_box()
        assert 0 <= box["y"] <= 667 - 56 - box["height"], f"{part} is under the tab bar"
    assert_accessible(heron)

    expect(lynx.get_by_text("with the time that is left")).to_be_visible()
    join(lynx, "Lynx")
    reach(lynx, 1)
    choose(lynx, "Give up", "Yes, give up")
    clear(otter, 2)
    expect(otter.get_by_text("The others still have time")).to_be_visible()
    expect(otter.locator("#boards")).to_be_hidden()
    clear(lynx, 2)
    heron.context.set_offline(False)
    heron.reload()
    assert reach(heron, 2) == (last,)
    # The reload has left the pencil on.
    choose(heron, "Pencil")
    clear(heron, 2)

    for page in (host, otter, heron, lynx, projector):
        expect(page.locator("#podium bdi")).to_have_text(["Otter", "Heron", "Lynx"])
    expect(table(host).locator(".number")).to_have_text(["200", "150", "100"])
    expect(heron.locator("#my-place")).to_have_text("2nd of 3")
    expect(heron.locator(".hardest")).to_contain_text("Board 1 caught most people")
    assert_accessible(heron)
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the results").click()
    assert "\n2,Heron,150,2,50,2," in Path(download.value.path()).read_text()

    lynx.locator(".hardest").click()
    lynx.get_by_role("link", name="Heron").click()
    choose(lynx, "Press it", "Press it", "Press it")
    expect(lynx.get_by_text("Solved in 2 moves.")).to_be_visible()
    assert "b" not in shown_board(lynx)
    assert_accessible(lynx)

    choose(host, "Rematch")
    for page, nickname in ((otter, "Otter"), (heron, "Heron"), (lynx, "Lynx")):
        expect(page.get_by_role("heading", name="You’re in")).to_be_visible()
        expect(page.locator("#my-name")).to_have_text(nickname)
        assert page.url != link
    expect(projector.locator("#names li")).to_have_count(3)
    console_errors[:] = [error for error in console_errors if not re.search("net::|40[39]", error)]


def test_a_playing_host_a_readmitted_racer_and_solves_that_come_too_late(
    site, open_browser, console_errors
):
    host, otter = open_browser(site.url), open_browser(site.url, **SMALL_PHONE)
    host.goto("/races/")
    sign_up_to_host(host, "player-host")
    choose(host, "Open the lobby")
    link = host.get_by_label("Link").input_value()
    host.goto(f"{link}#controls")
    choose(host, "Play too")
    otter.goto(link)
    join(otter, "Otter")
    choose(host, "Start the race")
    reach(otter, 1)
    expect(host.locator("#board")).to_be_visible()

    host.get_by_role("link", name="Host’s controls").click()
    choose(host, "Remove Otter", "Yes, remove")
    expect(otter.get_by_text("The host has removed you")).to_be_visible()
    with otter.expect_navigation():
        choose(host, "Let them back in")
    reach(otter, 1)

    # The first solve waits too long to be timed, and the second misses the end.
    otter.context.set_offline(True)
    clear(otter, 1)
    otter.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000; }")
    otter.context.set_offline(False)
    expect(table(host).locator(".number").first).to_have_text("100")
    reach(otter, 2)
    otter.context.set_offline(True)
    clear(otter, 2)
    choose(host, "End the race", "Yes, end it")
    host.locator(".run-boards a").first.click()
    expect(host.locator("#solves")).to_contain_text("Not known")
    otter.context.set_offline(False)
    expect(otter.get_by_text("it reached the site too late")).to_be_visible()

    other_tab = host.context.new_page()
    other_tab.goto(link)
    choose(other_tab, "Rematch")
    expect(button(host, "Start the race")).to_be_visible()
    console_errors[:] = [error for error in console_errors if not re.search("net::|409", error)]


def test_a_challenge_opens_straight_into_play(site, open_browser, console_errors):
    host = open_browser(site.url)
    host.goto("/races/?kind=challenge")
    sign_up_to_host(host, "setter")
    choose(host, "Make the challenge")

    friend = open_browser(site.url, **SMALL_PHONE)
    friend.goto(host.get_by_label("Link").input_value())
    clear(friend, 1)
    reach(friend, 2)
    assert friend.get_by_role("button", name=re.compile("Hint|Solve|Preview")).count() == 0
    # Presses that never reached the server outlast a visit to another kind of run.
    link = friend.url
    friend.route("**/presses/", lambda route: route.abort())
    press(friend, 5, 5)
    friend.goto("/rush/")
    choose(friend, "Start")
    expect(friend.locator("#rush")).to_have_attribute("data-board", "1")
    friend.unroute("**/presses/")
    friend.goto(link)
    clear(friend, 2)

    # Alone on the table, the score stands in for a place.
    expect(friend.locator("#my-place")).to_have_text("167 points")
    expect(friend.locator("#my-points")).to_have_text("You solved 2 of 2.")
    wait_until_unshielded(friend)
    friend.get_by_label("Your name in the table").fill("Wren")
    choose(friend, "Save")
    expect(table(host).locator("bdi, .number")).to_have_text(["Wren", "167"])
    expect(friend.locator(".run-boards a")).to_have_count(2)
    expect(host.locator(".run-boards a")).to_contain_text(["1 at par", "0 at par"])
    expect(button(host, "Play the challenge")).to_be_visible()
    assert_accessible(host)
    console_errors[:] = [error for error in console_errors if "net::" not in error]
