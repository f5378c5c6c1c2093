import re

import pytest
from playwright.sync_api import expect

from puzzles.accounts import tasks
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    button,
    press,
    sign_in,
    start_daily,
    wait_until_saved,
)
from tests.factories import PASSWORD, make_daily, make_player
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("clock")


def test_a_forgotten_password_is_reset_on_the_way_to_an_invitation(new_page, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    make_player("ada", email="ada@example.org")
    invitation = make_league(make_player("bob")).get_invitation_url()
    page = new_page(**PHONE)
    page.goto(invitation)
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    assert_accessible(page)
    page.get_by_role("link", name="Forgot your password?").click()
    assert_accessible(page)
    page.get_by_label("Email").fill("ada@example.org")
    button(page, "Send the link").click()
    expect(page.get_by_role("heading", name="Check your email")).to_be_visible()
    assert_accessible(page)

    tasks.send_mail()
    page = new_page(**PHONE)
    page.goto(re.search(r"http\S+", mailoutbox[0].body)[0])
    assert_accessible(page)
    page.get_by_label("New password").fill("a-brand-new-password")
    button(page, "Save and sign in").click()
    expect(button(page, "Join this league")).to_be_visible()


def test_a_shared_phone_asks_whose_play_it_holds(new_page):
    make_daily()
    ada, page = make_player("ada"), new_page(**PHONE)
    start_daily(page)
    press(page, 0)
    wait_until_saved(page)
    sign_in(page, "ada")
    assert_accessible(page)
    page.go_back()
    expect(page.get_by_text("was begun here")).to_be_visible()
    button(page, "Leave it out").click()
    expect(button(page, "Play")).to_be_visible()
    assert not ada.attempts.exists()


def test_account_pages_are_accessible_on_a_phone(new_page):
    make_daily()
    make_league(make_player("W" * 30, email=f"{'w' * 60}@example.org"), name="M" * 60)
    page = new_page(**PHONE)
    page.goto("/accounts/signup/")
    assert_accessible(page)
    sign_in(page, "W" * 30)
    for tail in ("", "email/", "password/change/", "logout/", "delete/"):
        page.goto(f"/accounts/{tail}")
        assert_accessible(page)

    page.goto("/accounts/tokens/")
    page.get_by_label("What is it for?").fill("M" * 60)
    page.get_by_label("Current password").fill(PASSWORD)
    button(page, "Make token").click()
    expect(page.get_by_label("Your new token")).to_have_value(re.compile("^tokenflip_"))
    assert_accessible(page)
