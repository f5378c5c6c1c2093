"""A shared tablet: someone has played on it as a guest, and then an account signs in."""

import re
from copy import deepcopy
from uuid import UUID

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from puzzles.accounts import recovery
from puzzles.core import player_hooks
from puzzles.models import Attempt
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.web.identity import GUEST_COOKIE
from tests.api_client import Api
from tests.factories import (
    NOON,
    PASSWORD,
    at,
    days_ago,
    make_daily,
    make_player,
    play,
    winning_presses,
)
from tests.league_factories import make_league
from tests.standings import assert_equal_to_a_rebuild

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada():
    """With a streak of two, and today still to play."""
    ada = make_player("ada", email="ada@example.org", is_staff=True)
    for ago in (2, 1):
        play(ada, make_daily(days_ago(ago)))
    return ada


@pytest.fixture
def today(ada):
    return make_daily()


@pytest.fixture
def tablet(today):
    """Its guest has given up today's daily."""
    tablet = Api()
    tablet.post(f"attempts/{tablet.start(today)['id']}/give-up/")
    return tablet


def by_form(browser):
    browser.client.get("/accounts/login/")
    return browser.submit("/accounts/login/", login="ada", password=PASSWORD, next="/leagues/")


def by_admin(browser):
    return browser.submit("/admin/login/", username="ada", password=PASSWORD, next="/leagues/")


def reset_link():
    mail = recovery.reset_mail("ada@example.org", "http://testserver/", "/leagues/")
    return re.search(r"http\S+", mail.body)[0]


def by_reset(browser):
    form = browser.client.get(reset_link()).url
    return browser.submit(form, new_password="a-brand-new-password")


def question(browser, enter=by_form):
    return browser.client.get(enter(browser).url, follow=True)


def answer(browser, page, choice):
    address = page.redirect_chain[-1][0]
    return browser.submit(address, choice=choice, cost=page.context["effects"].costs)


def sign_up(browser, *, ticked, password=PASSWORD):
    box = {"guest_play_shown": "yes"} | ({"keep_guest_play": "on"} if ticked else {})
    return browser.submit("/accounts/signup/", username="kit", password1=password, **box)


def is_ticked(page):
    return " checked" in re.search(r'<input[^>]*"keep_guest_play"[^>]*>', page.text)[0]


def streak(browser):
    return browser.get("me/").json()["streak"]


@pytest.mark.parametrize("enter", [by_form, by_admin, by_reset])
def test_every_sign_in_asks_first_and_declining_changes_nothing(tablet, ada, today, enter):
    page = question(tablet, enter)
    assert "Your streak falls from 2 to 0, for good." in page.text
    assert f"{today} was given up here" in page.text
    assert (streak(tablet), ada.attempts.count()) == (2, 2)

    assert answer(tablet, page, "leave").url == "/leagues/"
    assert tablet.client.get("/leagues/").status_code == 200
    assert tablet.press(tablet.start(today), today.puzzle.solution).json()["ranked"]
    assert streak(tablet) == 3
    assert_equal_to_a_rebuild()


def test_agreeing_does_what_was_said_once(tablet, ada):
    page = question(tablet)
    assert answer(tablet, page, "keep").url == answer(tablet, page, "keep").url == "/leagues/"
    assert (streak(tablet), ada.attempts.count(), Player.objects.count()) == (0, 3, 1)


def test_the_question_outlasts_back_and_a_second_tab_and_is_answered_once(tablet):
    page = question(tablet)
    for path in ("/accounts/login/", "/", "/admin/"):
        assert "Was this you?" in tablet.client.get(path, follow=True).text
    answer(tablet, page, "leave")
    answer(tablet, page, "keep")
    assert tablet.client.get(page.redirect_chain[-1][0]).url == "/leagues/"
    assert streak(tablet) == 2


def test_a_guest_who_is_left_out_is_back_after_sign_out(tablet):
    given_up = tablet.get("daily/").json()["attempt"]
    answer(tablet, question(tablet), "leave")
    assert tablet.get("daily/").json()["attempt"] is None
    tablet.submit("/accounts/logout/")
    assert tablet.get("daily/").json()["attempt"] == given_up


def test_a_lost_reply_to_the_sign_in_does_not_lose_the_guest(tablet):
    tablet.client.get("/accounts/login/")
    cookies = deepcopy(tablet.client.cookies)
    by_form(tablet)
    tablet.client.cookies = cookies
    assert "was given up here" in question(tablet).text


def test_a_cost_that_was_not_shown_is_asked_about_again(ada, today):
    tablet = Api()
    attempt = tablet.start(today)
    page = question(tablet)
    assert "was begun here" in page.text
    attempts.give_up(Player.objects.get(is_guest=True), UUID(attempt["id"]), NOON)
    assert "The cost has changed" in answer(tablet, page, "keep").text
    assert streak(tablet) == 2


@pytest.mark.parametrize(("body", "kept"), [({}, True), ({"keep_guest_play": False}, False)])
@pytest.mark.parametrize("route", ["login", "password-reset/confirm"])
def test_a_program_chooses_and_is_not_asked(tablet, route, body, kept):
    fields = {"name": "ada", "password": PASSWORD, "link": reset_link(), "new_password": PASSWORD}
    assert tablet.post(f"account/{route}/", fields | body).status_code == 200
    assert streak(tablet) == (0 if kept else 2)
    assert tablet.client.get("/leagues/").status_code == 200


def test_a_solve_counts_where_the_account_only_pressed_play(ada, today):
    attempts.start_daily(ada, today, NOON)
    phone = Api()
    solve = phone.press(phone.start(today), today.puzzle.solution).json()
    page = question(phone)
    assert page.context["effects"] == player_hooks.MergeEffects(
        adds=[f"A solve of {today} is ranked, for 100 points.", "Your streak grows from 2 to 3."],
        costs=[],
    )
    answer(phone, page, "keep")
    assert (Attempt.objects.get(pk=solve["id"]).ranked, streak(phone)) == (True, 3)


@pytest.mark.parametrize("touched", [{"presses": [0], "score": 1}, {"assisted": True}])
def test_an_attempt_with_a_press_or_help_does_not_give_way(ada, today, touched):
    own = attempts.start_daily(ada, today, NOON)
    Attempt.objects.filter(pk=own.pk).update(**touched)
    phone = Api()
    phone.press(phone.start(today), today.puzzle.solution)
    page = question(phone)
    assert "is kept as a replay" in page.text
    answer(phone, page, "keep")
    assert attempts.first_attempt(ada, today) == own


@pytest.mark.parametrize(("assisted", "cost"), [(False, "in 7 moves"), (True, "with help")])
def test_a_solve_that_the_account_might_have_bettered_is_a_cost(today, assisted, cost):
    phone = Api()
    attempt = phone.start(today)
    Attempt.objects.filter(pk=attempt["id"]).update(assisted=assisted)
    phone.press(attempt, winning_presses(today.puzzle, over_par=2))
    (said,) = question(phone).context["effects"].costs
    assert cost in said


def test_each_feature_has_its_say_and_nothing_to_say_asks_nothing(tablet, monkeypatch):
    effects = player_hooks.MergeEffects(adds=["A badge is added."], costs=["A hat is lost."])
    registered = [
        player_hooks.PlayerData(describe_merge=lambda *_: effects),
        *player_hooks.registered(),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(player_hooks, "registered", lambda: registered)
        page = question(tablet)
    assert "A badge is added." in page.text
    assert "A hat is lost." in page.text
    Attempt.objects.filter(player__is_guest=True).delete()
    assert tablet.client.get("/leagues/", follow=True).request["PATH_INFO"] == "/leagues/"


def test_a_guest_who_signs_up_and_joins_is_told_what_counts(clock):
    guest = Api()
    for ago in (3, 2, 1, 0):
        clock.move_to(at(days_ago(ago)))
        daily = make_daily(days_ago(ago))
        guest.press(guest.start(daily), daily.puzzle.solution)
    assert "3 solves will earn no rank" in guest.client.get("/accounts/signup/").text
    sign_up(guest, ticked=True)
    assert "after its day had closed" in guest.client.get("/me/").text

    league = make_league(make_player("owner"))
    # The week began two days ago.
    left_out = "2 solves that you made as a guest"
    assert left_out in guest.client.get(league.get_invitation_url()).text
    assert left_out in guest.client.get(guest.submit(league.get_invitation_url()).url).text


def test_a_browser_does_not_become_the_next_guest_to_get_its_guests_id(tablet):
    """Restoring an earlier backup hands the later ids out again."""
    answer(tablet, question(tablet), "leave")
    reused = Player.objects.get(is_guest=True).pk
    Player.objects.filter(pk=reused).delete()
    Session.objects.all().delete()
    stranger = Player.objects.create(pk=reused, username="guest:another", is_guest=True)
    play(stranger, make_daily(days_ago(3)))
    sign_up(tablet, ticked=True)
    assert (stranger.attempts.count(), Player.objects.get(username="kit").attempts.count()) == (
        1,
        0,
    )


def test_a_guest_who_is_back_does_not_get_the_newcomers_front_page(tablet, settings):
    answer(tablet, question(tablet), "leave")
    tablet.post("account/logout/")
    settings.REUSE_FRONT_PAGE = True
    browser = Client()
    browser.get("/")
    browser.cookies[GUEST_COOKIE] = tablet.client.cookies[GUEST_COOKIE].value
    assert str(Attempt.objects.get(player__is_guest=True).pk) in browser.get("/").text


def test_sign_up_says_what_the_play_holds_and_costs_and_stores_nothing(tablet, today):
    page = tablet.client.get("/accounts/signup/")
    assert is_ticked(page)
    assert "1 daily joins your history" in page.text
    assert f"{today} was given up here" in page.text
    assert Player.objects.count() == 2
    assert "This play is mine" not in Api().client.get("/accounts/signup/").text


@pytest.mark.parametrize("by_api", [False, True])
def test_signing_up_without_the_tick_leaves_the_guest_their_play(tablet, by_api):
    given_up = tablet.get("daily/").json()["attempt"]
    if by_api:
        fields = {"name": "kit", "password": PASSWORD, "keep_guest_play": False}
        tablet.post("account/signup/", fields)
    else:
        sign_up(tablet, ticked=False)
    assert tablet.client.get("/leagues/").status_code == 200
    assert not Player.objects.get(username="kit").attempts.exists()
    tablet.submit("/accounts/logout/")
    assert tablet.get("daily/").json()["attempt"] == given_up


@pytest.mark.parametrize("ticked", [False, True])
def test_a_refused_sign_up_keeps_the_box_as_it_was(tablet, ticked):
    assert is_ticked(sign_up(tablet, ticked=ticked, password="short")) == ticked


def test_a_sign_up_form_with_no_box_takes_nothing_before_asking(tablet):
    tablet.submit("/accounts/signup/", username="kit", password1=PASSWORD)
    assert "Was this you?" in tablet.client.get("/", follow=True).text


def test_leaving_it_out_unticks_the_next_sign_up(tablet):
    answer(tablet, question(tablet), "leave")
    tablet.submit("/accounts/logout/")
    assert not is_ticked(tablet.client.get("/accounts/signup/"))


def test_the_answer_is_remembered_for_that_account_until_the_guest_plays_more(tablet, clock):
    def is_asked(name):
        tablet.submit("/accounts/logout/")
        tablet.submit("/accounts/login/", login=name, password=PASSWORD)
        return tablet.client.get("/leagues/").status_code == 302

    make_player("bob")
    page = question(tablet)
    assert "the guest loses it for good" in page.text
    answer(tablet, page, "leave")
    assert [is_asked(name) for name in ("ada", "bob", "ada")] == [False, True, False]
    tablet.submit("/accounts/logout/")
    clock.shift(60)
    tablet.post("rush/")
    assert is_asked("ada")


def test_an_answer_can_be_taken_back(tablet, ada):
    answer(tablet, question(tablet), "leave")
    asked = tablet.submit("/accounts/guest-play/", choice="reconsider")
    costs = tablet.client.get(asked.url).context["effects"].costs
    tablet.submit("/accounts/guest-play/", choice="keep", cost=costs)
    assert ada.attempts.count() == 3
