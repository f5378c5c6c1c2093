import re
from datetime import timedelta

import pytest

from puzzles.accounts import recovery, tasks
from tests.api_client import Api
from tests.factories import PASSWORD, make_player

pytestmark = pytest.mark.usefixtures("db", "clock")

EMAIL = "ada@example.org"


@pytest.fixture
def link(settings, mailoutbox):
    """Has the worker send what is owed, and gives the link in it."""
    settings.MAIL_ENABLED = True

    def mailed():
        tasks.send_mail()
        return re.search(r"http://testserver(\S+)", mailoutbox.pop().body)[1]

    return mailed


def can_reset(email=EMAIL):
    return recovery.reset_mail(email, "http://testserver/") is not None


def signed_up(by_api=False):
    browser = Api()
    if by_api:
        browser.post("account/signup/", {"name": "ada", "password": PASSWORD, "email": EMAIL})
    else:
        browser.submit("/accounts/signup/", username="ada", password1=PASSWORD, email=EMAIL)
    return browser


@pytest.mark.parametrize("by_api", [False, True])
def test_a_new_address_resets_only_once_it_is_confirmed(link, by_api):
    browser = signed_up(by_api)
    path = link()
    assert "Confirm this address" in browser.client.get(path).text
    assert not can_reset()
    assert not browser.get("account/").json()["can_reset_password"]
    assert browser.submit(path).url == "/accounts/"
    assert can_reset()
    assert browser.get("account/").json()["email_confirmed"]
    assert "Your address is confirmed" in browser.client.get(browser.submit(path).url).text


def test_whoever_gets_a_mistyped_addresss_mail_cannot_confirm_it(link):
    signed_up()
    path, stranger = link(), Api(make_player("bob"))
    assert Api().submit(path).url.startswith("/accounts/login/")
    stranger.submit(path)
    assert "This link does not work" in stranger.client.get(path).text
    assert stranger.get("account/").status_code == 200
    assert not can_reset()


def test_a_link_ends_after_three_days_or_with_its_address(link, clock):
    browser = signed_up()
    old = link()
    browser.post("account/email/", {"email": "new@example.org", "password": PASSWORD})
    new = link()
    browser.submit(old)
    clock.shift(timedelta(days=3, seconds=1))
    browser.submit(new)
    assert (can_reset(), can_reset("new@example.org")) == (False, False)


def test_a_stored_address_keeps_working_and_its_owner_is_asked(link):
    make_player("ada", email="Ada@example.org")
    browser = Api()
    browser.submit("/accounts/login/", login="ada", password=PASSWORD)
    assert "Please confirm your email address" in browser.client.get("/leagues/").text
    assert "Send a link" in browser.client.get("/accounts/").text
    browser.submit("/accounts/email/send-link/")
    assert can_reset()
    browser.submit(link())
    assert "Send a link" not in browser.client.get("/accounts/").text


def test_with_no_mail_server_an_address_waits_until_there_is_one(link, settings):
    settings.MAIL_ENABLED = False
    browser = signed_up()
    assert "Send a link" not in browser.client.get("/accounts/").text
    settings.MAIL_ENABLED = True
    assert not can_reset()
    browser.submit("/accounts/email/send-link/")
    browser.submit(link())
    assert can_reset()
