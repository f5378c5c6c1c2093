import math
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers

from puzzles.models.pupils import Pupil
from puzzles.players.models import Player
from puzzles.pupils import codes, roster
from puzzles.web.limits.table import CODE_SIGN_IN
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_daily

WRONG = "CCCC-CCCC-CCCC"


def enter(card, browser=None):
    browser = browser or Api()
    assert browser.submit("/class/", code=card.code).status_code == 302
    return browser


def who(browser):
    return browser.get("account/").json().get("id")


def test_a_code_has_50_bits_no_look_alikes_and_is_not_stored(zoe):
    assert codes.LENGTH * math.log2(len(set(codes.ALPHABET))) >= 50
    assert not set(codes.ALPHABET) & set("0OQ1I5S2Z8BGUV")
    enter(zoe)
    stored = serializers.serialize("json", [*Pupil.objects.all(), *Player.objects.all()])
    stored += str([session.get_decoded() for session in Session.objects.all()])
    assert zoe.code.replace("-", "") not in stored.replace("-", "")


def test_a_card_leads_to_the_class_however_it_is_typed(league, zoe):
    answer = Api().submit("/class/", code=f" {zoe.code.lower().replace('-', ' ')} ")
    assert answer["Location"] == league.get_absolute_url()
    assert Api().post("account/code-login/", {"code": zoe.code}).json()["id"] == zoe.player.pk


@pytest.mark.parametrize(
    ("typed", "status", "code", "cause"),
    [
        ("CDF", 400, "bad_code", "12 letters"),
        ("CDF0-CCCC-CCCC", 400, "bad_code", "“0”"),
        (WRONG, 403, "wrong_code", "new card"),
    ],
)
def test_a_refusal_says_what_is_wrong(league, typed, status, code, cause):
    assert_error(Api().post("account/code-login/", {"code": typed}), status, code)
    assert cause in Api().submit("/class/", code=typed).text


def test_it_ends_with_the_browser_or_after_eight_hours_of_play(zoe, clock):
    daily, browser = make_daily(), enter(zoe)
    clock.move_to(NOON + timedelta(hours=7, minutes=59))
    # Starting a game renews any other session.
    browser.start(daily)
    assert who(browser) == zoe.player.pk
    for name in ("sessionid", "account"):
        assert not browser.client.cookies[name]["max-age"]
        assert not browser.client.cookies[name]["expires"]
    clock.move_to(NOON + timedelta(hours=8, minutes=1))
    assert who(browser) is None


@pytest.mark.parametrize("by_api", [False, True])
def test_a_guests_play_stays_the_guests(zoe, ben, by_api):
    browser = Api()
    attempt = browser.start(make_daily())
    for card in (zoe, ben):
        if by_api:
            browser.post("account/code-login/", {"code": card.code, "keep_guest_play": True})
        else:
            enter(card, browser)
        assert browser.client.get("/more/").status_code == 200
        assert browser.submit("/accounts/guest-play/", keep="yes").status_code == 403
        assert not card.player.attempts.exists()
    assert browser.submit("/class/logout/")["Location"] == "/class/"
    assert browser.get(f"attempts/{attempt['id']}/").status_code == 200


def test_a_new_card_ends_the_old_code_and_its_sessions(teacher, league, zoe, ben):
    hers, his = enter(zoe), enter(ben)
    new = Api(teacher).post(f"leagues/{league.pk}/pupils/{zoe.player.pk}/code/").json()
    assert (who(hers), who(his)) == (None, ben.player.pk)
    assert_error(Api().post("account/code-login/", {"code": zoe.code}), 403, "wrong_code")
    assert Api().post("account/code-login/", new).json()["id"] == zoe.player.pk


def test_a_guesser_is_stopped_and_the_class_beside_them_is_not(zoe, settings):
    settings.RATE_LIMITS = True
    guesser, allowed = Api(), CODE_SIGN_IN.rates[0].count
    tries = [guesser.post("account/code-login/", {"code": WRONG}) for _ in range(allowed + 1)]
    assert [one.status_code for one in tries] == [403] * allowed + [429]
    assert guesser.submit("/class/", code=zoe.code).status_code == 429
    tablet = Api()
    for _ in range(allowed + 1):
        enter(zoe, tablet)


def test_an_offered_account_becomes_an_ordinary_one(teacher, league, zoe):
    browser, chosen = enter(zoe), {"name": "Zed", "new_password": "a-long-new-password"}
    attempt = browser.start(make_daily())
    assert "has not handed" in browser.submit("/class/account/", **chosen).text
    roster.offer_accounts(teacher, league.pk, [zoe.player.pk], is_offered=True)
    assert Api().submit("/class/", code=zoe.code)["Location"] == "/class/account/"
    assert "is taken" in browser.submit("/class/account/", **chosen | {"name": "ms rivera"}).text
    assert browser.submit("/class/account/", **chosen).status_code == 302

    assert_error(Api().post("account/code-login/", {"code": zoe.code}), 403, "wrong_code")
    account = browser.post("account/login/", {"name": "Zed", "password": chosen["new_password"]})
    assert (account.json()["id"], account.json()["anonymous"]) == (zoe.player.pk, True)
    assert browser.client.cookies["sessionid"]["max-age"]
    assert browser.get(f"attempts/{attempt['id']}/").status_code == 200
    assert browser.get(f"leagues/{league.pk}/").status_code == 200
    assert browser.post("account/anonymity/", {"anonymous": False}).status_code == 200
    assert_error(
        Api(teacher).post(f"leagues/{league.pk}/pupils/{zoe.player.pk}/code/"), 404, "not_found"
    )
