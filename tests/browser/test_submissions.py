from playwright.sync_api import expect

from puzzles.models import Puzzle
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    fill_account_form,
    press,
    shown_board,
    sign_in,
    start_daily,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.desk import make_staff, url
from tests.factories import make_daily, make_player, wrong_cell


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name)


def test_a_players_board_goes_from_the_lab_to_a_pack_where_another_earns_stars(new_page, clock):
    daily = make_daily()
    make_player("ada")
    make_player("bob")
    make_staff("cleo")

    # Ada draws as a guest who has played, so signing in asks about that play on the way.
    ada = new_page(**SMALL_PHONE)
    start_daily(ada)
    press(ada, wrong_cell(daily.puzzle))
    wait_until_saved(ada)
    ada.goto("/lab/?board=wwwwww/wwwwww/wwwwww/wwwwww")
    expect(ada.locator("#headline")).to_have_text("All white")
    expect(button(ada, "Send it to the curators")).to_be_disabled()
    press(ada, 0, 1, 6, 16, 21, 22, 23)
    expect(ada.locator("#headline")).to_have_text("Par 2")
    drawn = shown_board(ada)
    button(ada, "Send it to the curators").click()
    link(ada, "Sign in to send it").click()
    fill_account_form(ada, "ada", "Sign in")
    ada.locator("main .button.primary").click()
    ada.get_by_label("Title").fill("too lamps")
    assert_accessible(ada)
    button(ada, "Send to the curators").dblclick()
    expect(ada.locator("article .badge")).to_have_text("Waiting")

    cleo = new_page()
    sign_in(cleo, "cleo")
    cleo.goto(url("batch_changelist"))
    assert_accessible(cleo)
    link(cleo, "too lamps").click()
    assert_accessible(cleo)
    cleo.get_by_label("Title").fill("Two lamps")
    cleo.get_by_label("Note to the player").fill("Thank you!")
    button(cleo, "Accept").click()
    expect(cleo.get_by_text("Accepted “Two lamps”.")).to_be_visible()
    cleo.get_by_role("link", name="Packs", exact=True).click()
    link(cleo, "Make a pack").click()
    cleo.get_by_label("Title").fill("By our players")
    button(cleo, "Make the pack").click()
    cleo.get_by_label("Tick Two lamps").check()
    button(cleo, "Add to the pack").click()
    button(cleo, "Publish").click()
    expect(button(cleo, "Withdraw")).to_be_visible()

    bob = new_page(**SMALL_PHONE)
    sign_in(bob, "bob")
    bob.goto("/packs/")
    link(bob, "By our players").click()
    button(bob, "Start with board 1").click()
    expect(bob.get_by_text("Two lamps by ada")).to_be_visible()
    assert shown_board(bob) == drawn
    wait_until_unshielded(bob)
    press(bob, *Puzzle.objects.get(title="Two lamps").solution)
    expect(bob.locator(".won-stars").get_by_role("img")).to_have_accessible_name("3 stars")

    ada.reload()
    expect(ada.locator("article .badge")).to_have_text("Accepted")
    expect(ada.locator("article")).to_contain_text("Thank you!")
    expect(link(ada, "By our players")).to_be_visible()
    assert_accessible(ada)
