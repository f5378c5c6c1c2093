"""Passkeys on Chromium's virtual authenticator, and a provider on loopback."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from puzzles.accounts import ways_in
from puzzles.players.models import Player
from tests.browser.actions import (
    SMALL_PHONE,
    assert_accessible,
    button,
    press,
    sign_in,
    start_daily,
    wait_until_saved,
)
from tests.factories import PASSWORD, make_daily, make_player
from tests.sign_in_provider import running_provider

pytestmark = pytest.mark.usefixtures("clock")


def give_authenticator(page):
    """Returns a switch for whether the device recognises its owner."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    options = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
    options |= {"hasUserVerification": True, "isUserVerified": True}
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    return lambda is_owner: devtools.send(
        "WebAuthn.setUserVerified", device | {"isUserVerified": is_owner}
    )


def says(page, text):
    expect(page.get_by_role("main").get_by_text(text)).to_be_visible()


def test_an_account_lives_by_a_passkey_alone(new_page, clock):
    make_daily()
    make_player("taken")
    page = new_page(**SMALL_PHONE)
    recognises = give_authenticator(page)
    start_daily(page)
    press(page, 0)
    wait_until_saved(page)
    page.goto("/accounts/signup/?next=/accounts/")
    page.get_by_role("link", name="Use a passkey").click()
    page.get_by_label("Name", exact=True).fill("Taken")
    button(page, "Create account").click()
    says(page, "That name is taken")
    assert_accessible(page)

    page.get_by_label("Name", exact=True).fill("ada")
    recognises(False)
    button(page, "Create account").click()
    says(page, "No passkey was used")
    assert not Player.objects.named("ada").exists()
    recognises(True)
    button(page, "Create account").click()
    says(page, "You have no password")
    assert Player.objects.get(username="ada").attempts.count() == 1

    button(page, "Sign out").click()
    start_daily(page)
    press(page, 1)
    wait_until_saved(page)
    Player.objects.named("ada").update(is_staff=True, is_active=False)
    page.goto("/admin/")
    page.get_by_role("link", name="Sign in another way").click()
    button(page, "Use a passkey").click()
    says(page, "switched off")
    Player.objects.named("ada").update(is_active=True)
    button(page, "Use a passkey").click()
    button(page, "Leave it out").click()
    expect(page).to_have_url(re.compile("/admin/$"))

    clock.shift(timedelta(minutes=6))
    page.goto("/accounts/delete/")
    page.get_by_role("link", name="First, show that it is you").click()
    button(page, "Use a passkey").click()
    button(page, "Delete my account").click()
    says(page, "everything you played are deleted")


def test_a_passkey_is_added_beside_a_password_and_removed(new_page):
    ada, page = make_player("ada"), new_page(**SMALL_PHONE)
    give_authenticator(page)
    sign_in(page, "ada")
    page.goto("/accounts/ways-in/")
    page.get_by_label("Current password").fill(PASSWORD)
    button(page, "Continue").click()
    expect(button(page, "Remove")).to_have_count(0)
    page.get_by_label("Which device is it on?").fill("<b>Phone</b>")
    button(page, "Add a passkey").dblclick()
    says(page, "Passkey: <b>Phone</b>")
    assert_accessible(page)
    button(page, "Add a passkey").click()
    says(page, "already has a passkey")

    # The password is still enough by itself.
    other = new_page()
    sign_in(other, "ada")
    expect(other.get_by_text("Signed in as ada")).to_be_visible()

    button(page, "Remove").last.click()
    says(page, "The passkey is removed")
    assert ways_in.count(ada) == 1
    page.context.clear_cookies()
    page.goto("/accounts/login/")
    button(page, "Use a passkey").click()
    says(page, "That passkey did not work here")


def test_a_site_reached_by_its_number_offers_no_passkey(page, live_server):
    site = live_server.url.replace("localhost", "127.0.0.1")
    page.goto(f"{site}/accounts/signup/passkey/")
    says(page, "Passkeys do not work here")
    page.get_by_role("link", name="Use a password instead").click()
    expect(button(page, "Create account")).to_be_visible()
    expect(page.get_by_text("Use a passkey")).to_be_hidden()


def test_the_provider_is_reached_under_the_content_security_policy(page, settings):
    # The provider's page asks for a stylesheet from the internet.
    page.route(re.compile("^https:"), lambda route: route.fulfill(body="", content_type="text/css"))
    with running_provider() as settings.OIDC:
        page.goto("/accounts/login/?next=/accounts/")
        button(page, "Continue with Acme").click()
        button(page, "Deny").click()
        says(page, "Acme did not sign you in")
        page.goto("/accounts/login/?next=/accounts/")
        button(page, "Continue with Acme").click()
        button(page, "2").click()
        expect(page.get_by_label("Name", exact=True)).to_have_value("Bob")
        assert_accessible(page)
        button(page, "Create account").click()
        says(page, "Signed in as Bob")
        page.context.clear_cookies()
    page.goto("/accounts/login/")
    button(page, "Continue with Acme").click()
    says(page, "Signing in with Acme is not working just now")
