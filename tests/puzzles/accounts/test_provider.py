"""Signing in through a provider, and what an account with no password can do."""

import time
from dataclasses import replace
from datetime import timedelta

import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from oidc_provider_mock._storage import AuthorizationCode

from puzzles.accounts import ways_in
from puzzles.models.site import SiteDetails
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import PASSWORD, make_daily, make_player
from tests.sign_in_provider import running_provider
from tests.token_client import Script
from tokenflip_site import sign_in_provider

pytestmark = pytest.mark.usefixtures("db", "clock")
SIGN_UP, WAYS = "/accounts/signup/provider/", "/accounts/ways-in/"
LATER = timedelta(minutes=6)


@pytest.fixture(scope="module")
def provider():
    with running_provider() as provider:
        yield provider


@pytest.fixture(autouse=True)
def _site_with_provider(settings, provider):
    settings.OIDC = provider


def way_back(browser, answer, **fields):
    address = browser.submit("/accounts/provider/", **fields).context["address"]
    return requests.post(address, answer, allow_redirects=False, timeout=10).headers["Location"]


def visit(browser, sub="1", **fields):
    return browser.client.get(way_back(browser, {"sub": sub}, **fields), follow=True)


def signed_up(name="ada", sub="1"):
    browser = Api()
    visit(browser, sub)
    browser.submit(SIGN_UP, username=name)
    return browser


def who(browser):
    return browser.get("account/").json().get("name")


def set_sign_up(rule):
    SiteDetails.objects.update_or_create(id=SiteDetails.ONLY, defaults={"sign_up": rule})


def test_a_newcomer_chooses_a_name_and_is_known_next_time():
    browser = Api()
    assert 'value="lovelace"' in visit(browser, next="/leagues/").text
    assert not any("eyJ" in str(session.get_decoded()) for session in Session.objects.all())
    make_player("taken")
    for name in ("Taken", "Moderator", "a@b"):
        assert browser.submit(SIGN_UP, username=name).context["form"].errors["username"]
    assert browser.submit(SIGN_UP, username="ada").url == "/leagues/"
    assert SocialAccount.objects.get().extra_data == {}
    again = Api()
    assert visit(again, next="/leagues/").redirect_chain == [("/leagues/", 302)]
    assert who(again) == "ada"


def test_an_old_sign_in_at_the_provider_proves_nothing(clock, monkeypatch):
    browser, signed_in_there = signed_up(), int(time.time())
    monkeypatch.setattr(AuthorizationCode, "get_auth_time", lambda _: signed_in_there)
    clock.shift(LATER)
    assert "did not ask who you are" in visit(browser, process="redirect").text
    assert browser.submit("/accounts/tokens/", name="first").status_code != 201
    signed_in_there = int(time.time())
    visit(browser, process="redirect")
    assert browser.submit("/accounts/tokens/", name="first").status_code == 201


def test_an_address_that_another_account_has_joins_nothing(settings):
    settings.MAIL_ENABLED = True
    owner, browser = make_player("owner", email="ada@example.org"), Api()
    assert 'value="ada@example.org"' in visit(browser).text
    assert who(browser) is None
    browser.submit(SIGN_UP, username="ada", email="ada@example.org")
    assert who(browser) == "ada"
    assert not ways_in.is_linked(owner)


def test_a_refusal_and_a_stale_answer_are_explained():
    browser = Api()
    back = way_back(browser, {"action": "deny"})
    page = browser.client.get(back, follow=True)
    assert page.request["PATH_INFO"] == "/accounts/login/"
    assert "Acme did not sign you in" in page.text
    assert "has expired" in Api().client.get(way_back(browser, {"sub": "1"}), follow=True).text
    assert not Player.objects.exists()


def test_a_provider_that_is_down_is_explained_going_and_coming(settings, caplog):
    browser = Api()
    with running_provider() as settings.OIDC:
        back = way_back(browser, {"sub": "1"})
    assert "is not working just now" in browser.client.get(back, follow=True).text
    turned_back = browser.submit("/accounts/provider/", next="/leagues/")
    assert turned_back.url == "/accounts/login/?next=%2Fleagues%2F"
    assert "TOKENFLIP_OIDC_ISSUER" in caplog.text
    assert "hunter2" not in caplog.text


def test_another_issuers_person_with_the_same_id_is_a_stranger(settings):
    signed_up()
    with running_provider() as settings.OIDC:
        assert visit(Api()).request["PATH_INFO"] == SIGN_UP
        assert ways_in.count(Player.objects.get()) == 0


def test_an_unfinished_sign_up_does_not_wait_for_the_next_person(clock):
    browser = Api()
    visit(browser)
    clock.shift(timedelta(minutes=16))
    assert browser.submit(SIGN_UP, username="eve").url == "/accounts/login/"
    assert not Player.objects.exists()


def test_a_switched_off_account_stays_out():
    signed_up()
    Player.objects.update(is_active=False)
    assert "switched off" in visit(browser := Api()).text
    assert who(browser) is None


@pytest.mark.parametrize("is_mine", [True, False])
def test_a_guests_play_comes_along_only_if_it_is_theirs(is_mine):
    daily, browser = make_daily(), Api()
    browser.press(browser.start(daily), [0])
    assert "This play is mine" in visit(browser).text
    tick = {"keep_guest_play": "on"} if is_mine else {}
    browser.submit(SIGN_UP, username="ada", guest_play_shown="yes", **tick)
    assert Player.objects.get(username="ada").attempts.exists() == is_mine
    tablet = Api()
    tablet.press(tablet.start(daily), [1])
    assert "Was this you?" in visit(tablet).text


def test_the_owners_rule_for_sign_up_holds_for_every_way():
    set_sign_up("provider")
    browser = Api()
    page = browser.client.get("/accounts/signup/").text
    assert "Continue with Acme" in page
    assert "password1" not in page
    assert (
        browser.submit("/accounts/signup/", username="eve", password1=PASSWORD).status_code == 403
    )
    asked = browser.submit("/accounts/signup/passkey/", username="eve", challenge="")
    assert asked.url == "/accounts/signup/"
    body = {"name": "eve", "password": PASSWORD}
    assert_error(browser.post("account/signup/", body), 403, "sign_up_closed")
    assert who(signed_up()) == "ada"

    visit(browser, "2")
    set_sign_up("closed")
    assert browser.submit(SIGN_UP, username="bob").status_code == 403
    assert visit(Api(), "2").status_code == Api().client.get("/accounts/signup/").status_code == 403
    visit(again := Api())
    assert who(again) == "ada"
    assert Player.objects.count() == 1


def test_a_private_site_lets_the_providers_people_in():
    SiteDetails.objects.update_or_create(
        id=SiteDetails.ONLY, defaults={"sign_up": "provider", "is_private": True}
    )
    assert who(signed_up()) == "ada"


def test_linking_needs_proof_and_never_takes_anothers_identity():
    signed_up("bob", "2")
    ada = make_player("ada")
    browser = Api(ada)
    assert browser.submit("/accounts/provider/", process="connect").url.startswith(
        "/accounts/confirm/"
    )
    assert browser.submit("/accounts/confirm/", password="wrong").status_code == 200
    browser.submit("/accounts/confirm/", password=PASSWORD)
    assert "linked to another player" in visit(browser, "2", process="connect").text
    assert not ways_in.is_linked(ada)
    assert "You can now sign in with Acme" in visit(browser, process="connect").text

    browser.submit(WAYS, way="password")
    assert "only way to sign in" in browser.submit(WAYS, way="provider").text
    ada.refresh_from_db()
    assert (ways_in.is_linked(ada), ada.has_usable_password(), who(browser)) == (True, False, "ada")


def test_with_no_password_the_provider_stands_in_for_it(clock):
    signed_up("bob", "2")
    browser = signed_up()
    assert_error(browser.post("account/tokens/", {"name": "bot"}), 403, "proof_needed")
    visit(browser, process="redirect")
    script = Script(browser.post("account/tokens/", {"name": "bot"}).json()["token"])
    assert_error(script.post("account/delete/", {}), 403, "proof_needed")
    assert script.get("account/").json()["has_password"] is False

    clock.shift(LATER)
    assert "First, show that it is you" in browser.submit("/accounts/delete/").text
    assert_error(browser.post("account/delete/", {"password": ""}), 400, "invalid")
    assert "not the one that is linked" in visit(browser, "2", process="redirect").text
    assert_error(browser.post("account/delete/"), 403, "proof_needed")

    asked = browser.submit("/accounts/provider/", process="redirect")
    assert "prompt=login" in asked["Refresh"]
    assert "Make token" in visit(browser, process="redirect", next="/accounts/tokens/").text
    assert browser.submit("/accounts/tokens/", name="second").status_code == 201
    browser.submit("/accounts/email/", email="new@example.org")
    data = b"".join(browser.client.get("/accounts/data/")).decode()
    assert '"identity"' in data
    assert "new@example.org" in data
    browser.submit("/accounts/password/change/", new_password=PASSWORD)
    assert Player.objects.get(username="ada").check_password(PASSWORD)
    assert "other ways to sign in still work" in browser.client.get("/accounts/").text
    browser.submit("/accounts/delete/")
    assert [link.user.username for link in SocialAccount.objects.all()] == ["bob"]


def test_signing_in_by_password_does_not_stand_in_for_it():
    make_player("ada")
    browser = Api()
    browser.submit("/accounts/login/", login="ada", password=PASSWORD)
    assert_error(browser.post("account/delete/"), 400, "invalid")
    assert browser.client.get(WAYS).url.startswith("/accounts/confirm/")


@pytest.mark.parametrize(
    "credential", ["", "[1]", "7", '"x"', "{}", '{"id": "a", "rawId": "AA", "response": {}}']
)
def test_nonsense_for_a_passkey_is_refused_in_words(credential):
    browser = Api()
    browser.submit("/accounts/login/passkey/", challenge="")
    assert (
        browser.submit("/accounts/login/passkey/", credential=credential).url == "/accounts/login/"
    )
    browser.submit("/accounts/signup/passkey/", username="ada", challenge="")
    page = browser.submit("/accounts/signup/passkey/", username="ada", credential=credential)
    assert "The passkey was not saved" in page.text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("change", "blamed"),
    [
        ({"SECRET": ""}, "SECRET"),
        ({"ISSUER": "", "CLIENT_ID": "", "SECRET": "", "NAME": "Acme"}, "ISSUER"),
        ({"ISSUER": "id.test"}, "ISSUER"),
        ({"ISSUER": "http://id.test"}, "ISSUER"),
        ({"ISSUER": "https://id.test:port"}, "ISSUER"),
    ],
)
def test_a_half_set_or_unsafe_provider_is_named(monkeypatch, provider, change, blamed):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"TOKENFLIP_OIDC_{name}", value)
        return sign_in_provider.from_environment()

    whole = read(ISSUER="https://id.test/", CLIENT_ID="flip", SECRET="hunter2")
    assert whole == replace(provider, issuer="https://id.test", name="id.test")
    with pytest.raises(ImproperlyConfigured, match=f"^TOKENFLIP_OIDC_{blamed}: "):
        read(**change)
