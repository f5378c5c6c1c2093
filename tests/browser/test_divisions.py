import pytest
from playwright.sync_api import expect

from puzzles.divisions import tasks
from puzzles.players.models import Player
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    assert_on_screen,
    fill_account_form,
    press,
    start_daily,
)
from tests.divisions import daily_on, day, people, play_in_order
from tests.factories import at, play, winning_presses


@pytest.fixture
def go_to(clock):
    """Moves to noon on a day, with the worker keeping up."""

    def move(offset):
        clock.move_to(at(day(offset)))
        tasks.settle_weeks()

    return move


def test_three_weeks_with_a_promotion_a_relegation_and_a_rest_day(new_page, go_to):
    page = new_page(**SMALL_PHONE, timezone_id="America/New_York")
    card, ending = page.locator("#division"), page.locator("#week-ending")

    def solve(offset, over_par=0):
        puzzle = daily_on(offset).puzzle
        start_daily(page)
        press(page, *winning_presses(puzzle, over_par))

    go_to(0)
    rivals = people(5)
    play_in_order(rivals, 0, [1, 2, 3, 4, 5])
    solve(0)
    expect(card).to_contain_text("You would be 1st of 6 in Spark")
    assert_on_screen(page, card)
    card.get_by_role("link", name="Sign up to take this place").click()
    fill_account_form(page, "ada", "Create account")
    expect(card).to_contain_text("Hold this place, and you go up to Candle.")
    expect(card).to_contain_text("You passed p00 and 4 others.")
    for offset in range(1, 7):
        play(Player.objects.get(username="ada"), daily_on(offset))

    # The second week: promoted, and Monday is missed.
    go_to(7)
    play_in_order(rivals, 7, [0, 1, 1, 2, 2])
    go_to(8)
    solve(8, over_par=5)
    expect(page.locator(".summary")).to_contain_text("A rest day kept your streak going")
    expect(page.locator(".summary")).to_contain_text("8-day streak")
    expect(card).to_contain_text("6th of 6 in Candle")
    expect(card).to_contain_text("You need 21 more points to stay in Candle.")
    card.get_by_role("link", name="You went up a tier!").click()
    expect(ending).to_contain_text("You went up to Candle!")
    expect(page.locator("#time-left time")).to_have_text("Sunday 8:00 PM")
    expect(page.locator("tr.down th")).to_contain_text("ada (you)")
    assert_accessible(page)
    page.reload()
    expect(ending).to_be_hidden()

    # The third week: relegated, and back up.
    go_to(14)
    page.goto("/division/")
    expect(ending).to_contain_text("You moved down to Spark")
    solve(14)
    expect(card).to_contain_text("1st of 6 in Spark")
    go_to(21)
    page.goto("/me/")
    expect(page.locator("#divisions td.move")).to_have_text(
        ["Up to Candle", "Down to Spark", "Up to Candle"]
    )
    assert_accessible(page)
    page.locator("#divisions").get_by_role("link", name="8 Feb").click()
    expect(ending).to_contain_text("You came 6th of 6, with 50 points.")
