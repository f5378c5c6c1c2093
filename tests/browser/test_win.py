"""The moment of a win, the player's preferences, and sharing the picture."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzles.divisions import tasks
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    choose,
    marked,
    press,
    shown_board,
    sign_in,
    start_daily,
)
from tests.factories import make_daily, make_player, winning_presses, wrong_cell
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("clock")

# Notes what the page does with the browser's own animation, sound and vibration.
RECORDER = """
window.seen = { thrown: 0, notes: 0, buzzes: 0 };
for (const [type, method, count] of [
  [Element, "animate", "thrown"],
  [OscillatorNode, "start", "notes"],
  [Navigator, "vibrate", "buzzes"],
]) {
  const real = type.prototype[method];
  type.prototype[method] = function (...given) {
    if (count !== "thrown" || this.closest(".celebration")) seen[count] += 1;
    return real.apply(this, given);
  };
}
"""
# Chromium on Linux has no share sheet.
SHARE_SHEET = """
navigator.canShare = () => %s;
window.File = class extends File {
  constructor(...given) {
    super(...given);
    window.hasPicture = this.size > 0;
  }
};
navigator.share = async ({ text, files = [] }) => {
  window.shared = { text, files: files.map(({ name, type, size }) => [name, type, size]) };
};
"""


@pytest.fixture
def recorded_page(new_page):
    def open_page(**options):
        page = new_page(**options)
        page.add_init_script(RECORDER)
        return page

    return open_page


def win(page, puzzle, over_par=0):
    start_daily(page)
    press(page, *winning_presses(puzzle, over_par))
    expect(page.locator(".verdict")).to_be_visible()
    return page.evaluate("seen")


def entrance(page):
    return page.locator(".verdict").evaluate("card => getComputedStyle(card).animationName")


def test_par_is_celebrated_more_than_a_solve_and_only_once(recorded_page):
    puzzle = make_daily(par=2).puzzle
    page = recorded_page()
    solved = win(page, puzzle, over_par=1)
    assert shown_board(page) == puzzle.rows
    assert marked(page, "pencilled") == puzzle.solution
    assert marked(page, "ruled-out") == [wrong_cell(puzzle)]

    page = recorded_page()
    par = win(page, puzzle)
    assert par["thrown"] > 4 * solved["thrown"] > 0
    assert entrance(page) == "arrive, glow"
    assert par["notes"] == par["buzzes"] == 0
    expect(page.locator(".celebration")).to_have_count(0)
    page.get_by_role("link", name="Keep training").click()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".milestones")).to_contain_text("Your first par.")
        assert (page.evaluate("seen.thrown"), entrance(page)) == (0, "none")


def test_nothing_moves_for_a_player_who_asks_for_less_motion(recorded_page):
    page = recorded_page(reduced_motion="reduce")
    assert win(page, make_daily(par=2).puzzle)["thrown"] == 0
    assert entrance(page) == "none"


def test_the_whole_win_is_above_a_phones_tab_bar(recorded_page):
    puzzle = make_daily(par=2).puzzle
    make_league(make_player(), make_player("bob"))
    tasks.settle_weeks()
    page = recorded_page(**SMALL_PHONE, reduced_motion="reduce")
    sign_in(page, "ada")
    win(page, puzzle)
    edge = 0
    for part in (".verdict", "#division", ".next-steps", ".tab-bar"):
        box = page.locator(part).bounding_box()
        assert box["y"] >= edge, part
        edge = box["y"] + box["height"]
    expect(page.get_by_role("img", name="with your presses")).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_preferences_chosen_under_more_reach_a_game_in_another_tab(recorded_page):
    puzzle = make_daily(par=2).puzzle
    page = recorded_page()
    start_daily(page)
    expect(page.locator("#time")).to_be_visible()
    more = page.context.new_page()
    more.goto("/more/")
    for label in ("Play sounds", "Vibrate", "Hide the clock while I play"):
        more.get_by_label(label).check()
    expect(page.locator("#time")).to_be_hidden()
    press(page, puzzle.solution[0])
    assert page.evaluate("seen") == {"thrown": 0, "notes": 1, "buzzes": 1}

    page.get_by_label("Hide the clock while I play").uncheck()
    expect(page.locator("#time")).to_be_visible()
    page.get_by_label("Hide the clock while I play").check()
    page.get_by_label("Vibrate").uncheck()
    press(page, puzzle.solution[1])
    expect(page.locator("#time")).to_be_visible()
    assert page.evaluate("[seen.notes, seen.buzzes]") == [6, 1]


@pytest.mark.parametrize("takes_files", [True, False])
def test_a_share_sheet_gets_the_picture_if_it_takes_files(recorded_page, takes_files):
    page = recorded_page(**SMALL_PHONE)
    page.add_init_script(SHARE_SHEET % str(takes_files).lower())
    win(page, make_daily(par=2).puzzle)
    picture = page.request.get(page.locator("#share-picture").get_attribute("href")).body()
    if takes_files:
        page.wait_for_function("() => window.hasPicture")
    choose(page, "Share result")
    expect(page.locator("#share-status")).to_have_text("Shared")
    shared = page.evaluate("shared")
    assert "This is day 1 of my streak." in shared["text"]
    assert shared["files"] == ([["puzzle-1.png", "image/png", len(picture)]] if takes_files else [])


def test_the_picture_is_saved_where_there_is_no_share_sheet_or_clipboard(recorded_page):
    page = recorded_page(**SMALL_PHONE)
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    win(page, make_daily(par=2).puzzle)
    button(page, "Share result").click()
    expect(page.locator("#share-text")).to_be_in_viewport(ratio=1)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the picture").click()
    assert saving.value.suggested_filename == "puzzle-1.png"
    assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")
