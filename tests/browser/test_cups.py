from playwright.sync_api import expect

from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    fill_account_form,
    sign_in,
)
from tests.browser.test_leagues import link, solve
from tests.factories import at, days_ago, make_daily, make_player, play


def test_a_two_team_cup_goes_from_its_invitation_to_its_podium(new_page, clock):
    ada, day = make_player("ada"), days_ago(-2)
    owner, friend = new_page(), new_page(**SMALL_PHONE)
    make_daily(par=5)
    sign_in(owner, "ada")
    owner.goto("/leagues/")
    link(owner, "Cup").click()
    owner.get_by_label("Cup name").fill("Floor against floor")
    owner.get_by_label("First day").fill(str(day))
    owner.get_by_label("Last day").fill(str(day))
    owner.get_by_label("Teams, if you want any").fill("Second floor\nThird floor")
    owner.get_by_label("Approve each person who joins").check()
    button(owner, "Create cup").click()
    expect(owner.locator("#countdown")).to_contain_text("2 days to go")
    home, invitation = owner.url, owner.get_by_label("Invitation link").input_value()
    link(owner, "Pick your team").click()
    button(owner, "Join team").first.click()
    expect(owner.locator("#teams h3").first).to_have_text("Second floor Your team")
    assert_accessible(owner)

    friend.goto(invitation)
    link(friend, "Sign up to join").click()
    fill_account_form(friend, "李明", "Create account")
    friend.get_by_label("Third floor").check()
    button(friend, "Ask to join").click()
    expect(link(friend, "Check again")).to_be_visible()
    owner.goto(home)
    link(owner, "1 person is waiting to join.").click()
    button(owner, "Let in").click()
    link(owner, "Show a QR code poster").click()
    expect(owner.locator(".qr svg")).to_be_visible()
    link(friend, "Check again").click()
    expect(friend).to_have_url(home)

    clock.move_to(at(day))
    daily = make_daily(day, par=5)
    play(ada, daily, over_par=1)
    solve(friend, daily, over_par=0)
    friend.goto(home)
    expect(friend.locator("#team-table tbody th")).to_have_text(["Third floor", "Second floor"])

    clock.move_to(at(days_ago(-3), 1))
    friend.reload()
    steps = ["Third floor 1st 100 points", "Second floor 2nd 83 points"]
    expect(friend.locator("#team-podium li")).to_have_text(steps)
    assert_accessible(friend)
    stranger = new_page()
    stranger.goto(friend.get_by_label("Share the podium").input_value())
    stranger.emulate_media(media="print")
    expect(stranger.locator("#player-podium bdi")).to_have_text(["李明", "ada"])
    expect(stranger.locator("a:visible, button:visible")).to_have_count(0)

    owner.goto(home)
    link(owner, "Run it again").click()
    button(owner, "Create the next cup").click()
    expect(owner.get_by_role("main")).to_contain_text("Third floor 李明")
