from playwright.sync_api import expect

from puzzles.models import Attempt
from puzzles.models.training import PlayerRating
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    choose,
    press,
    shown_board,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.factories import wrong_cell


def board_in_play(page):
    expect(button(page, "Hint")).to_be_visible()
    wait_until_unshielded(page)
    puzzle = Attempt.objects.get(state="playing").puzzle
    assert shown_board(page) == puzzle.rows
    return puzzle


def shown_rating():
    return f"{round(PlayerRating.objects.get().rating):,}"


def test_a_guest_trains_on_a_phone(new_page):
    page = new_page(**SMALL_PHONE)
    page.goto("/train/")
    choose(page, "Start training")
    first = board_in_play(page)
    expect(button(page, "Give up")).to_be_in_viewport(ratio=1)
    press(page, *first.solution)
    expect(page.locator("#rating-change")).to_contain_text("+")
    expect(page.locator("#rating")).to_have_text(shown_rating())

    page.reload()
    expect(page.locator("#new-rating")).to_have_text(shown_rating())
    choose(page, "How to find it")
    expect(page.locator("#coach-line")).to_be_visible()
    page.evaluate("window.isSamePage = true")
    choose(page, "Next board")
    second = board_in_play(page)
    assert second != first
    assert page.evaluate("window.isSamePage")

    press(page, wrong_cell(second))
    wait_until_saved(page)
    page.go_back()
    choose(page, "Finish your board")
    expect(page.locator("#moves")).to_have_text("1")
    for action, decline in [("Hint", "Keep trying"), ("Restart", "Keep going")]:
        choose(page, action)
        expect(page.get_by_role("dialog")).to_contain_text("your rating")
        choose(page, decline)
    choose(page, "Give up", "Yes, give up")
    expect(page.locator("#rating-change")).to_contain_text("-")
    # The page scrolls a little, to show the solution on the board.
    for part in ("#rating-change", "#next-board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)

    page.locator(".play-title a").click()
    expect(page.locator("#misses")).to_contain_text("Gave up")
    expect(page.locator("#rating")).to_have_text(shown_rating())
    assert_accessible(page)
    choose(page, "Practise: Crosses")
    assert board_in_play(page).technique == "crosses"
