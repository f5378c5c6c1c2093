"""The desk's charts of play, and a moderator's way through the lists, on a phone."""

from playwright.sync_api import expect

from puzzles.desk import tasks
from puzzles.models import Attempt
from puzzles.players.models import Player
from tests.browser.actions import PHONE, assert_accessible, button
from tests.browser.test_desk import enter_desk
from tests.factories import make_daily, make_player, play


def test_the_charts_and_the_moderators_pages_work_on_a_phone(new_page, clock):
    make_player("carol", is_staff=True, is_superuser=True)
    daily = make_daily()
    fast = play(make_player("ada"), daily, seconds=1)
    play(make_player("bob"), daily)
    tasks.count_today()
    phone = enter_desk(new_page(**PHONE))
    phone.get_by_text("Day by day, as a table").click()
    expect(phone.get_by_role("row", name="Wed 3 Feb 2 2 0 0")).to_be_visible()
    assert_accessible(phone)

    phone.goto("/admin/puzzles/attempt/")
    phone.locator("summary", has_text="Review").click()
    phone.get_by_role("link", name="Implausibly fast").click()
    phone.get_by_label("Part of a player’s name").fill("a")
    with phone.expect_navigation(url=lambda url: "review=fast" in url and "q=a" in url):
        button(phone, "Search").click()
    button(phone, "Strike").click()
    expect(phone.get_by_text("Items must be selected")).to_be_visible()
    phone.get_by_label("Tick ada on Puzzle 1").check()
    expect(phone.get_by_text("1 of 1 selected")).to_be_visible()
    assert_accessible(phone)
    button(phone, "Strike").click()
    phone.get_by_label("Reason").fill("One second")
    button(phone, "Strike").click()
    expect(phone.get_by_text("Nothing matches.")).to_be_visible()
    assert Attempt.objects.get(strike_reason="One second") == fast

    phone.goto(f"/admin/puzzles/attempt/{fast.pk}/change/")
    expect(phone.get_by_role("img", name="6 by 6 board, hidden")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("link", name="ada", exact=True).click()
    phone.get_by_label("Can enter the admin").check()
    phone.get_by_label("Curator").check()
    assert_accessible(phone)
    button(phone, "Save").click()
    phone.get_by_role("link", name="ada", exact=True).last.click()
    phone.get_by_role("link", name="Set a password").click()
    with phone.expect_navigation():
        button(phone, "Remove the password").click()
    ada = Player.objects.get(username="ada", is_staff=True, groups__name="Curator")
    assert not ada.has_usable_password()

    phone.goto("/admin/players/player/")
    phone.get_by_label("Tick bob").check()
    button(phone, "Delete").click()
    expect(phone.get_by_text("bob, with every result.")).to_be_visible()
    button(phone, "Delete").click()
    expect(phone.get_by_text("Successfully deleted 1 player.")).to_be_visible()
