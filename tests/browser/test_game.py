"""A game is mounted and disposed of, and the page around it stays true after Back."""

import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt, Puzzle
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

MOUNT = """async board => {
  const { post } = await import("/static/tokenflip/js/api.js");
  const { Game } = await import("/static/tokenflip/js/play/game.js");
  window.game = new Game(document.querySelector(".play-main"), await post("practice/", { board }));
  game.addEventListener("ended", () => (window.ended = [...(window.ended ?? []), board]));
}"""
PROVOKE = """() => {
  for (const button of document.querySelectorAll(".dock button, #board .cell")) button.click();
  dispatchEvent(new Event("online"));
  dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_disposed_game_is_inert_and_another_takes_its_place(page):
    make_daily()
    first, second = (Board(Geometry(side, side)).press(1, 7) for side in (4, 3))
    page.clock.install()
    page.goto("/")
    page.evaluate("document.querySelector('#play').removeAttribute('data-phase')")
    page.evaluate(MOUNT, str(first))
    press(page, 0)
    token(page, 5).click(button="right")
    wait_until_saved(page)
    choose(page, "Give up")
    page.evaluate("game.dispose()")
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.clock.run_for(1000)
    requests, before = [], page.locator(".play-main").inner_html()
    page.on("request", lambda request: "/attempts/" in request.url and requests.append(request))
    page.evaluate(PROVOKE)
    page.clock.run_for(3000)
    assert page.locator(".play-main").inner_html() == before
    assert requests == []

    page.evaluate(MOUNT, str(second))
    assert (shown_board(page), marked(page, "pencilled")) == (str(second), [])
    press(page, 1, 7)
    page.wait_for_function("() => window.ended")
    assert page.evaluate("ended") == [str(second)]
    assert sorted(Attempt.objects.values_list("presses", flat=True)) == [[0], [1, 7]]


def test_a_twist_and_easy_boards_come_before_the_clock_starts(new_page):
    make_daily(board=Board(Geometry(6, 6, wrap=True)).press(0, 8, 17, 26, 34))
    Puzzle.objects.update(difficulty="hard")
    page, warm_up = new_page(**SMALL_PHONE), "#intro-board"
    page.goto("/")
    expect(page.get_by_text("The edges wrap").first).to_be_in_viewport(ratio=1)
    assert_on_screen(page, button(page, "Play"))
    assert marked(page, "band", warm_up) == [5, 10, 11, 14, 15]
    assert_accessible(page)
    for _ in range(2):
        page.locator(f"{warm_up} .suggested").click()
    expect(page.locator("#coach")).to_contain_text("All white")

    choose(page, "Three easy boards first")
    assert marked(page, "suggested", warm_up) == []
    press(page, 0, board=warm_up)
    expect(page.locator("#coach")).to_contain_text("undo it")
    press(page, 0, 5, 15, board=warm_up)
    expect(page.locator("#coach")).to_contain_text("All white")
    choose(page, "Next easy board", "Next easy board")
    expect(page.locator("#coach")).to_contain_text("Board 3 of 3")
    assert not Attempt.objects.exists()
    choose(page, "Play")
    expect(page.locator("#moves")).to_have_text("0")


def test_back_shows_what_another_tab_did_meanwhile(page):
    puzzle = make_daily().puzzle
    start_daily(page)
    press(page, 1)
    wait_until_saved(page)
    page.goto("/archive/")
    other = page.context.new_page()
    other.goto("/")
    press(other, 2)
    token(other, 9).click(button="right")
    choose(other, "Hint", "Show a hint")
    expect(other.locator("[data-part=assisted]")).to_be_visible()
    page.go_back()
    expect(page.locator("[data-part=assisted]")).to_be_visible()
    assert (shown_board(page), marked(page, "pencilled")) == (str(puzzle.board.press(1, 2)), [9])
