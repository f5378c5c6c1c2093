"""Forms that outlive their sign-in, or are sent without cookies."""

import pytest
from django.test import Client

from puzzles.accounts import tokens
from tests.api_client import Api
from tests.factories import NOON, PASSWORD, make_daily, make_player, play

pytestmark = [pytest.mark.usefixtures("db", "clock"), pytest.mark.one_database]

AS_A_BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def test_revoke_after_the_session_ends_returns_to_the_tokens():
    token, _ = tokens.create(make_player("ada"), "script", PASSWORD, NOON)
    browser, revoke = Api(), f"/accounts/tokens/{token.pk}/revoke/"
    sign_in = browser.submit(revoke).url
    assert "nothing was changed" in browser.client.get(sign_in).text
    page = browser.client.get(
        browser.submit(sign_in, login="ada", password=PASSWORD).url, follow=True
    )
    assert "Nothing was revoked" in page.text
    assert list(page.context["tokens"]) == [token]

    browser.submit(revoke)
    again = browser.submit(revoke).text
    assert "revoked already" in again
    assert "Make token" in again


def test_a_browser_at_a_forms_address_gets_the_nearest_page(client):
    admin = make_player("admin", is_staff=True, is_superuser=True)
    attempt = play(admin, make_daily())
    client.force_login(admin)
    for address, nearest in (
        (f"/attempts/{attempt.pk}/again/", f"/attempts/{attempt.pk}/"),
        ("/admin/logout/", "/admin/"),
    ):
        page = client.get(address, headers=AS_A_BROWSER, follow=True)
        assert (page.status_code, page.request["PATH_INFO"]) == (200, nearest)
        assert "Nothing was changed" in page.text
        assert client.get(address).status_code == 405


def test_a_form_sent_without_cookies_says_to_allow_them():
    page = Client(enforce_csrf_checks=True).post(
        "/accounts/login/", {"csrfmiddlewaretoken": "a" * 32}
    )
    assert page.status_code == 403
    assert "Allow cookies" in page.text


@pytest.mark.parametrize(
    ("referrer", "destination"),
    [
        ("http://testserver/leagues/?a=1", "/leagues/?a=1"),
        ("http://testserver//elsewhere.example/", None),
        ("http://elsewhere.example/leagues/", None),
    ],
)
def test_a_form_outdated_by_a_sign_in_in_another_tab_is_shown_afresh(referrer, destination):
    ada, browser = make_player("ada"), Api()
    form = {"name": "Club", "season": "week", "csrfmiddlewaretoken": browser.csrf_token}
    browser.submit("/accounts/login/", login="ada", password=PASSWORD)
    answer = browser.client.post("/leagues/", form, headers={"Referer": referrer})
    assert answer.headers.get("Location") == destination
    assert ("out of date" in browser.client.get("/leagues/").text) == bool(destination)
    assert not ada.memberships.exists()
