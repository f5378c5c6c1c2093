"""Signing up, in and out, and what a guest brings along."""

import pytest

from puzzles.models import Attempt
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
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

pytestmark = pytest.mark.usefixtures("db", "clock")


def sign_up(browser, **fields):
    usual = {"username": "ada", "password1": PASSWORD, "keep_guest_play": "on"}
    return browser.submit("/accounts/signup/", **usual | fields)


def sign_in(browser, **fields):
    return browser.submit("/accounts/login/", **{"login": "ada", "password": PASSWORD} | fields)


def sign_in_and_keep_the_play(browser):
    sign_in(browser)
    costs = browser.client.get("/", follow=True).context["effects"].costs
    return browser.submit("/accounts/guest-play/", choice="keep", cost=costs)


def sign_in_to_an_empty_account(browser):
    make_player("ada")
    return sign_in_and_keep_the_play(browser)


def sign_up_by_api(browser, **fields):
    return browser.post("account/signup/", {"name": "ada", "password": PASSWORD} | fields)


def sign_in_by_api(browser, **fields):
    return browser.post("account/login/", {"name": "ADA", "password": PASSWORD} | fields)


def sign_in_to_an_empty_account_by_api(browser):
    make_player("ada")
    return sign_in_by_api(browser)


any_way_in = pytest.mark.parametrize(
    "enter",
    [sign_up, sign_in_to_an_empty_account, sign_up_by_api, sign_in_to_an_empty_account_by_api],
)


def solve(browser, daily, over_par=0):
    return browser.press(browser.start(daily), winning_presses(daily.puzzle, over_par)).json()


@pytest.mark.parametrize("email", ["", "Ada@Example.org"])
def test_sign_up_needs_no_mail_server_and_no_address(settings, mailoutbox, email):
    settings.MAIL_ENABLED = False
    browser = Api()
    assert sign_up(browser, email=email).url == "/"
    assert browser.get("account/").json()["email"] == email.lower()
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("password1", "short"),
        ("password1", "password123"),
        ("email", "nonsense"),
        ("email", f"{'a' * 250}@example.org"),
    ],
)
def test_sign_up_names_the_field_at_fault(field, value):
    assert list(sign_up(Api(), **{field: value}).context["form"].errors) == [field]
    assert not Player.objects.exists()


def test_the_destination_is_kept_between_the_forms_and_followed():
    for page, links in (("signup", ["login"]), ("login", ["signup", "password/reset"])):
        html = Api().client.get(f"/accounts/{page}/", {"next": "/leagues/"}).text
        assert 'name="next" value="/leagues/"' in html
        for link in links:
            assert f"/accounts/{link}/?next=/leagues/" in html.replace("%2F", "/")
    assert 'value="/leagues/"' in sign_up(Api(), password1="short", next="/leagues/").text
    assert sign_up(Api(), next="/leagues/").url == "/leagues/"
    assert sign_in(Api(), next="/leagues/").url == "/leagues/"
    assert sign_in(Api(), next="https://elsewhere.example/").url == "/"


def test_only_the_right_password_learns_that_an_account_is_switched_off():
    make_player("ada", is_active=False)
    assert "switched off" in sign_in(Api()).text
    assert "do not match" in sign_in(Api(), password="a wrong guess").text
    assert_error(sign_in_by_api(Api()), 403, "switched_off")
    assert_error(sign_in_by_api(Api(), password="a wrong guess"), 403, "wrong_password")


@pytest.mark.parametrize("address", ["ada@example.org", "ada.lovelace@mathematics.example.org"])
def test_someone_who_types_their_address_is_told_to_use_their_name(address):
    make_player("ada", email=address)
    for page in ("/accounts/login/", "/admin/login/"):
        assert 'maxlength="254"' in Api().client.get(page).text
    at_the_desk = Api().submit("/admin/login/", username=address, password=PASSWORD)
    for answer in (sign_in(Api(), login=address), sign_in_by_api(Api(), name=address), at_the_desk):
        assert "Sign in with your name, not your email address." in answer.text


def test_signing_out_takes_a_post_and_leaves_nothing_behind():
    daily, browser = make_daily(), Api(make_player())
    solve(browser, daily)
    browser.client.get("/accounts/logout/")
    assert browser.get("account/").status_code == 200
    browser.submit("/accounts/logout/")
    assert browser.get("account/").status_code == 401
    assert browser.get("daily/").json()["attempt"] is None


@any_way_in
def test_a_guest_keeps_attempts_and_streak_but_a_closed_day_earns_nothing(clock, enter):
    yesterday, today = make_daily(days_ago(1)), make_daily()
    clock.move_to(at(yesterday.date))
    browser = Api()
    closed = solve(browser, yesterday)
    clock.move_to(NOON)
    current = solve(browser, today)
    assert (current["rank"], current["ranked"]) == (1, False)

    enter(browser)
    assert browser.get("me/").json()["streak"] == 2
    assert browser.get(f"attempts/{current['id']}/").json()["ranked"]
    assert browser.get(f"attempts/{closed['id']}/").json()["rank"] is None
    assert browser.get("standings/all/").json()["me"]["points"] == 100
    assert Player.objects.get().username == "ada"


@any_way_in
def test_a_guest_carries_on_with_an_unfinished_attempt(enter):
    daily, browser = make_daily(), Api()
    attempt = browser.start(daily)
    browser.press(attempt, daily.puzzle.solution[:2])
    enter(browser)
    assert browser.press(attempt, daily.puzzle.solution[2:], offset=2).json()["ranked"]


def test_the_accounts_attempt_stands_and_the_guests_becomes_a_replay():
    daily, browser = make_daily(), Api()
    standing = play(make_player("ada"), daily, over_par=3)
    better = solve(browser, daily)
    sign_in_and_keep_the_play(browser)
    assert browser.get("daily/").json()["attempt"] == str(standing.pk)
    assert Attempt.objects.get(pk=better["id"]).kind == Attempt.Kind.REPLAY
    table = browser.get(f"daily/{daily.date}/leaderboard/").json()
    assert [(row["player"], row["score"]) for row in table["results"]] == [("ada", 8)]


def test_a_failed_sign_in_leaves_the_guest_as_they_were():
    daily, browser, ada = make_daily(), Api(), make_player("ada")
    attempt = solve(browser, daily)
    sign_in(browser, password="a wrong guess")
    assert browser.get("daily/").json()["attempt"] == attempt["id"]
    assert not ada.attempts.exists()


def test_a_program_signs_up_makes_a_token_and_signs_out():
    program = Api()
    made = sign_up_by_api(program, email="Ada@example.org")
    assert (made.status_code, made.json()["email"]) == (201, "ada@example.org")
    token = program.post("account/tokens/", {"name": "bot", "password": PASSWORD}).json()["token"]
    assert program.post("account/logout/").status_code == 204
    assert program.get("account/").status_code == 401
    by_token = program.client.get("/api/v1/account/", headers={"Authorization": f"Bearer {token}"})
    assert by_token.json() == made.json()


@pytest.mark.parametrize(
    ("fields", "status", "code"),
    [
        ({"name": "BOB"}, 409, "name_taken"),
        ({"name": "<b>"}, 400, "bad_name"),
        ({"name": 7}, 400, "invalid"),
        ({"password": "short"}, 400, "weak_password"),
        ({"email": "nonsense"}, 400, "bad_email"),
    ],
)
def test_the_api_says_why_it_refuses_a_sign_up(fields, status, code):
    make_player("bob")
    assert_error(sign_up_by_api(Api(), **fields), status, code)
    assert Player.objects.count() == 1


@pytest.mark.parametrize("route", ["signup", "login", "logout", "password-reset/confirm"])
def test_another_site_cannot_sign_a_browser_in_or_out(route):
    forged = Api().client.post(f"/api/v1/account/{route}/", {}, content_type="application/json")
    assert_error(forged, 403, "csrf_failed")


def test_signing_out_does_not_part_a_guest_from_their_history():
    daily, browser = make_daily(), Api()
    attempt = solve(browser, daily)
    assert browser.post("account/logout/").status_code == 204
    assert browser.get("daily/").json()["attempt"] == attempt["id"]
