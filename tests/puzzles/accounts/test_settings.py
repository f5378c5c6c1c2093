"""Changing, downloading and deleting an account."""

import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from puzzles.models import Attempt
from puzzles.play import attempts
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import NOON, PASSWORD, days_ago, make_daily, make_player, play
from tests.league_factories import make_league, member_names
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")

NEW_PASSWORD = " spaces count here "
GUARDED = [
    ("/accounts/email/", "account/email/", {"email": "thief@example.org"}),
    ("/accounts/password/change/", "account/password/", {"new_password": NEW_PASSWORD}),
    ("/accounts/tokens/", "account/tokens/", {"name": "another"}),
    ("/accounts/delete/", "account/delete/", {}),
]


@pytest.fixture
def ada():
    return make_player("ada", email="ada@example.org")


def by_page(browser, page, route, **fields):
    return browser.submit(f"/accounts/{page}/", password=PASSWORD, **fields)


def by_api(browser, page, route, **fields):
    return browser.post(f"account/{route}/", {"password": PASSWORD, **fields})


both_ways = pytest.mark.parametrize("send", [by_page, by_api])


@pytest.mark.parametrize(("page", "route", "fields"), GUARDED)
def test_neither_a_session_nor_a_token_does_without_the_password(ada, page, route, fields):
    script, browser, guess = Script.of(ada), Api(ada), fields | {"password": "a wrong guess"}
    before = Player.objects.values().get()
    for caller in (script, browser):
        assert_error(caller.post(route, fields), 400, "invalid")
        assert_error(caller.post(route, guess), 403, "wrong_password")
    assert list(browser.submit(page, **guess).context["form"].errors) == ["password"]
    assert Player.objects.values().get() == before
    assert ada.api_tokens.count() == 1


@pytest.mark.parametrize(("page", "route", "fields"), GUARDED)
def test_a_guest_is_asked_to_sign_in(page, route, fields):
    guest = Api()
    guest.start(make_daily())
    assert guest.client.get(page).url == f"/accounts/login/?next={page}"
    assert_error(guest.post(route, fields | {"password": PASSWORD}), 401, "not_authenticated")


@both_ways
@pytest.mark.parametrize(("typed", "kept"), [(" New@Example.org ", "new@example.org"), ("", "")])
def test_an_address_is_changed_or_removed_without_mail(ada, mailoutbox, send, typed, kept):
    send(Api(ada), "email", "email", email=typed)
    assert Player.objects.get().email == kept
    assert mailoutbox == []


@both_ways
@pytest.mark.parametrize("typed", ["nonsense", f"{'a' * 250}@example.org", "a@b.org\nBcc: c@d.org"])
def test_a_bad_address_changes_nothing(ada, send, typed):
    assert send(Api(ada), "email", "email", email=typed).status_code in (200, 400)
    assert Player.objects.get().email == "ada@example.org"


@both_ways
def test_a_new_password_keeps_this_browser_and_ends_other_sessions_and_tokens(ada, send):
    here, elsewhere, script = Api(ada), Api(ada), Script.of(ada)
    send(here, "password/change", "password", new_password=NEW_PASSWORD)
    assert Player.objects.get().check_password(NEW_PASSWORD)
    assert [it.get("account/").status_code for it in (here, elsewhere, script)] == [200, 401, 401]


@both_ways
def test_a_weak_password_is_refused_with_the_reason(ada, send):
    assert "too short" in send(Api(ada), "password/change", "password", new_password="x7q").text
    assert Player.objects.get().check_password(PASSWORD)


@both_ways
def test_deleting_an_account_clears_its_results_and_hands_its_league_on(ada, send):
    daily, bob = make_daily(), make_player("bob")
    league = make_league(ada, bob)
    play(ada, daily)
    play(bob, daily, over_par=1)
    browser, script = Api(ada), Script.of(ada)

    send(browser, "delete", "delete")
    assert list(Player.objects.all()) == [bob]
    assert Attempt.objects.get().player == bob
    assert [it.get("account/").status_code for it in (browser, script)] == [401, 401]
    assert member_names(league) == ["bob"]
    assert league.memberships.get().is_owner
    for table in (f"daily/{daily.date}/leaderboard/", "standings/all/"):
        answer = Api(bob).get(table).json()
        assert (answer["count"], answer["me"]["rank"]) == (1, 1)


@pytest.mark.parametrize("path", ["/accounts/data/", "/api/v1/account/data/"])
def test_the_download_has_your_data_and_no_answers_secrets_or_other_people(ada, path):
    yesterday, today = make_daily(days_ago(1)), make_daily()
    rival = make_player("rival", email="rival@example.org")
    league = make_league(rival, ada)
    play(rival, today)
    play(ada, yesterday)
    attempts.start_daily(ada, today, NOON)
    script = Script.of(ada)

    response = Api(ada).client.get(path)
    data = response.json()
    assert (data["account"]["name"], data["account"]["email"]) == ("ada", "ada@example.org")
    assert [(it["date"], it["presses"], it["points"]) for it in data["attempts"]] == [
        (str(yesterday.date), yesterday.puzzle.solution, 100),
        (str(today.date), [], 0),
    ]
    assert [it["name"] for it in data["leagues"] + data["tokens"]] == [league.name, "script 0"]
    secrets = (script.secret, ada.api_tokens.get().digest, ada.password, league.invite_code)
    for hidden in ("rival", "solution", str(today.puzzle.solution), *secrets):
        assert hidden not in str(data)
    assert "no-store" in response["Cache-Control"]


def test_the_download_lists_your_changes_in_the_admin_and_names_nobody_else(ada):
    rival = make_player("rival")
    LogEntry.objects.log_actions(ada.pk, [rival], CHANGE, "Hid rival.")
    LogEntry.objects.log_actions(rival.pk, [ada], CHANGE)
    data = Api(ada).get("account/data/").json()
    assert [(it["action"], it["kind"]) for it in data["admin_changes"]] == [("Change", "player")]
    assert "rival" not in str(data)
