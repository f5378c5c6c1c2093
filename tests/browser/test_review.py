import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    DESKTOP,
    PHONE,
    assert_accessible,
    button,
    press,
    shown_board,
    start_daily,
)
from tests.factories import make_daily, make_player, play, winning_presses, wrong_cell

pytestmark = pytest.mark.usefixtures("clock")


def test_the_board_steps_along_the_chart_and_plays_the_best_solution(page):
    puzzle = make_daily(par=3).puzzle
    start_daily(page)
    press(page, *winning_presses(puzzle, over_par=1))
    expect(page.locator("#explanation")).to_contain_text("undone cost 1 extra move")
    expect(page.locator(".distance-chart .away")).to_have_count(1)
    expect(page.locator("[data-streak]")).to_have_text("Streak 1")
    for name in ("Next", "Next", "Back"):
        button(page, name).click()
    expect(page.locator("#step-caption")).to_contain_text("led further away. Now it needs 4 moves.")
    assert shown_board(page) == str(puzzle.board.press(wrong_cell(puzzle)))

    button(page, "Watch the best solution").click()
    expect(page.locator("#board [data-note]")).to_have_count(3)
    expect(page.locator("#step-caption")).to_contain_text("move 3 of 3")
    assert "b" not in shown_board(page)


def test_giving_up_asks_first_then_shows_the_solution_in_view(new_page):
    puzzle = make_daily().puzzle
    page = new_page(**PHONE)
    start_daily(page)
    press(page, puzzle.solution[0])
    button(page, "Give up").click()
    page.keyboard.press("Escape")
    assert not puzzle.attempts.get().has_ended
    button(page, "Give up").click()
    button(page, "Yes, give up").click()
    expect(page.get_by_role("heading", name="Gave up after 1 move")).to_be_visible()
    expect(page.locator("#explanation")).to_contain_text("4 moves from solved")
    assert shown_board(page) == puzzle.rows
    numbered = page.locator("#board [data-note]")
    assert numbered.evaluate_all("all => all.map(c => +c.dataset.cell)") == puzzle.solution
    for part in ("#board", "#watch", "#step-caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    button(page, "Play this puzzle again, unranked").click()
    expect(page.get_by_role("heading", name="Puzzle 1 Replay")).to_be_visible()
    assert shown_board(page) == puzzle.rows


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_sharing_says_copied_only_when_it_has_copied(new_page, live_server, has_clipboard):
    puzzle = make_daily().puzzle
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    if not has_clipboard:
        # As on a plain HTTP address other than localhost.
        page.add_init_script("delete Navigator.prototype.clipboard")
    start_daily(page)
    press(page, *puzzle.solution)
    button(page, "Share result").click()
    text = (
        "Token Flip #1: 5 moves, par 5\n🟩🟩🟩🟩🟩\n🔥 This is day 1 of my streak.\n"
        f"{live_server.url}/daily/2027-02-03/"
    )
    expect(page.locator("#share-text")).to_have_value(text)
    if has_clipboard:
        expect(page.locator("#share-status")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == text
    else:
        expect(page.locator("#share-status")).to_have_text("Copy this text to share it")
        assert page.evaluate("getSelection().toString()") == text


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_phase_and_a_rivals_solve_are_accessible(new_page, device):
    daily = make_daily(side=4, par=4)
    rival = play(make_player("rival"), daily, over_par=2)
    page = new_page(**device)
    page.goto("/")
    assert_accessible(page)
    start_daily(page)
    assert_accessible(page)
    button(page, "Hint").click()
    assert_accessible(page)
    button(page, "Keep trying").click()
    press(page, *winning_presses(daily.puzzle, over_par=1))
    button(page, "Share result").click()
    page.get_by_text("Every press, in words").click()
    assert_accessible(page)

    page.get_by_role("link", name="The whole leaderboard").click()
    page.locator(f'a[href="/solves/{rival.pk}/"]').click()
    button(page, "Next").click()
    assert shown_board(page) == str(daily.puzzle.board.press(rival.presses[0]))
    assert_accessible(page)
