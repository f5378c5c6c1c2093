"""The ways into a challenge from the lab and from practice."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.models.races import Race
from solver import Board, Geometry, solve
from solver.shapes import with_shape
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    fill_account_form,
    press,
    shown_board,
    sign_in,
    wait_until_unshielded,
)
from tests.factories import make_player

pytestmark = pytest.mark.usefixtures("clock")
RACE_PAGE = re.compile(r"/r/\w{6}$")


def test_a_guest_in_the_lab_signs_up_and_sends_the_same_board(page, new_page):
    board = Board(with_shape(Geometry(5, 5, wrap=True), "knight"), 0).press(3, 7)
    page.goto(f"/lab/?board={board}&wrap=1&shape=knight")
    button(page, "Sign up to challenge a friend").click()
    fill_account_form(page, "ada", "Create account")
    with page.expect_navigation(url=RACE_PAGE):
        button(page, "Challenge a friend").evaluate("it => { it.click(); it.click(); }")
    race = Race.objects.get()
    assert race.boards.get().puzzle.board == board

    friend = new_page(**SMALL_PHONE)
    friend.goto(page.url)
    press(friend, 3, 7)
    expect(page.get_by_text("Player 1")).to_be_visible()


def test_a_practice_result_becomes_a_score_to_beat(new_page):
    page = new_page(**SMALL_PHONE)
    make_player("ada")
    sign_in(page, "ada")
    page.goto("/practice/")
    page.get_by_role("button", name="Classic").tap()
    cells = solve(Board.parse(shown_board(page))).cells
    spare = next(cell for cell in range(25) if cell not in cells)
    press(page, spare, spare, *cells)
    offer = button(page, f"Challenge a friend: beat my {len(cells) + 1}")
    expect(offer).to_be_visible()
    assert_accessible(page)
    wait_until_unshielded(page)
    with page.expect_navigation(url=RACE_PAGE):
        offer.tap()
    assert Race.objects.get().score_to_beat == len(cells) + 1
