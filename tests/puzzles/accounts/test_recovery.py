import re
from datetime import timedelta

import pytest
from django.utils.translation import get_language

from puzzles.accounts import addresses, lifecycle, recovery, tasks
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import PASSWORD, make_player
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")

RESET = "/accounts/password/reset/"
NEW_PASSWORD = "a-brand-new-password"


@pytest.fixture
def ada(settings):
    settings.MAIL_ENABLED = True
    return make_player("O'Neil", email="Ada@example.org")


def links_in(mail):
    return re.findall(r"http://testserver/\S+", mail.body)


def follow(browser, link, password=NEW_PASSWORD):
    page = browser.client.get(link, follow=True)
    return browser.submit(page.request["PATH_INFO"], new_password=password)


def confirm(program, link, password=NEW_PASSWORD):
    return program.post("account/password-reset/confirm/", {"link": link, "new_password": password})


def test_a_mailed_link_sets_a_password_once_and_leads_back(ada, mailoutbox):
    browser, old_session, script = Api(), Api(ada), Script.of(ada)
    browser.submit(f"{RESET}?next=/leagues/", email="ADA@example.org")
    tasks.send_mail()
    (mail,) = mailoutbox
    assert mail.to == ["ada@example.org"]
    assert "for O'Neil, open" in mail.body
    (link,) = links_in(mail)

    assert "too short" in follow(browser, link, "x7q").text
    assert follow(browser, link).url == "/leagues/"
    statuses = [it.get("account/").status_code for it in (browser, old_session, script)]
    assert statuses == [200, 401, 401]
    assert "no longer works" in follow(Api(), link, "yet-another-password").text
    assert Player.objects.get().check_password(NEW_PASSWORD)


def test_a_reset_leads_to_no_other_site(ada, mailoutbox):
    browser = Api()
    browser.submit(f"{RESET}?next=https://elsewhere.example/", email=ada.email)
    tasks.send_mail()
    assert follow(browser, *links_in(mailoutbox[0])).url == "/"


@pytest.mark.parametrize("what", ["a day passes", "the address changes", "the link is altered"])
def test_a_link_stops_working(ada, mailoutbox, clock, what):
    Api().post("account/password-reset/", {"email": ada.email})
    tasks.send_mail()
    (link,) = links_in(mailoutbox[0])
    if what == "a day passes":
        clock.shift(timedelta(hours=24, seconds=1))
    elif what == "the address changes":
        lifecycle.change_email(ada, "new@example.org", PASSWORD)
    else:
        link = link.replace("/choose/", "/choose/9")
    assert "no longer works" in follow(Api(), link).text
    assert_error(confirm(Api(), link), 400, "bad_link")
    assert Player.objects.get().check_password(PASSWORD)


def test_a_program_uses_a_mailed_link_once(ada, mailoutbox):
    program, old_session, script = Api(), Api(ada), Script.of(ada)
    program.post("account/password-reset/", {"email": ada.email})
    tasks.send_mail()
    (link,) = links_in(mailoutbox[0])

    assert_error(confirm(program, link, "x7q"), 400, "weak_password")
    assert confirm(program, link).json()["name"] == "O'Neil"
    statuses = [it.get("account/").status_code for it in (program, old_session, script)]
    assert statuses == [200, 401, 401]
    assert_error(confirm(Api(), link, "yet-another-password"), 400, "bad_link")
    assert Player.objects.get().check_password(NEW_PASSWORD)


@pytest.mark.parametrize("link", ["x", "//", "MQ/x", "é/é", f"{'OTk5' * 20}/1-2", "MQ/1-é"])
def test_text_that_is_no_link_sets_no_password(ada, link):
    assert_error(confirm(Api(), link), 400, "bad_link")


def test_accounts_that_share_an_address_get_one_mail(ada, mailoutbox):
    sibling = make_player("sibling", email=ada.email)
    make_player("switched off", email=ada.email, is_active=False)
    Api().submit(RESET, email=ada.email)
    tasks.send_mail()
    (mail,) = mailoutbox
    _, second = links_in(mail)
    follow(Api(), second)
    assert [it for it in Player.objects.all() if it.check_password(NEW_PASSWORD)] == [sibling]


def test_an_unknown_address_gets_the_same_answer_and_no_mail(ada, mailoutbox):
    assert Api().submit(RESET, email="nobody@example.org").url == f"{RESET}done/"
    assert Api().post("account/password-reset/", {"email": "nobody@example.org"}).status_code == 204
    tasks.send_mail()
    assert mailoutbox == []


def test_without_mail_the_site_says_so(ada, settings, mailoutbox):
    settings.MAIL_ENABLED = False
    for page in (
        Api().client.get(RESET),
        Api().submit(RESET, email=ada.email),
        Api().client.get(f"{RESET}done/", follow=True),
    ):
        assert str(recovery.NO_MAIL) in page.text
    response = Api().post("account/password-reset/", {"email": ada.email})
    assert_error(response, 409, "mail_not_configured")
    assert mailoutbox == []


def test_the_destination_is_in_the_link_for_another_browser_or_a_program(ada, mailoutbox):
    sent = Api().submit(f"{RESET}?next=/leagues/join/abc/", email=ada.email)
    assert f"{RESET}?next=%2Fleagues%2Fjoin%2Fabc%2F" in Api().client.get(sent.url).text
    tasks.send_mail()
    (link,) = links_in(mailoutbox[0])
    assert recovery.owner_of_link(link) == ada
    other = Api()
    assert follow(other, link).url == "/leagues/join/abc/"
    assert link.split("/")[-2] not in other.client.session.values()
    assert "You are signed in" in other.client.get(link).text
    assert f"{RESET}?next=/leagues/join/abc/" in Api().client.get(link).text


def test_a_link_altered_to_lead_to_another_site_does_not(ada):
    (link,) = links_in(recovery.reset_mail(ada.email, "http://testserver/"))
    assert follow(Api(), f"{link}?next=https://elsewhere.example/").url == "/"


def test_mail_is_written_in_its_readers_language(monkeypatch):
    monkeypatch.setattr(recovery, "render_to_string", lambda *_: get_language())
    eve = make_player("eve", email="eve@example.org", language="de")
    assert recovery.reset_mail(eve.email, "https://flip.test/").body == "de"
    assert recovery.confirmation_mail(addresses.state_of(eve), "https://flip.test/").body == "de"
