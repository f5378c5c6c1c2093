from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.test import Client

from puzzles.players.models import Player
from puzzles.web.limits import table
from puzzles.web.limits.rates import MINUTE, Limit, Rate, TooManyRequests, address
from tests.api_client import Api, assert_error
from tests.factories import PASSWORD, TODAY, make_daily, make_player, winning_presses

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]

BOARD = {"board": "wbbb/wbbw/bbww/wwbb"}


def sign_in(name, password="a guess", peer="127.0.0.1", url="/accounts/login/"):
    fields = {"login": name, "username": name, "password": password}
    return Client(REMOTE_ADDR=peer).post(url, fields)


def use_up(limit, rf, leaving=0):
    """Spend what the tests' address has of a limit, as callers with no cookies would."""
    shared = next(rate for rate in limit.rates if rate.per is address)
    for _ in range(shared.count - leaving):
        limit.spend(rf.post("/"))


def test_parallel_requests_cannot_pass_the_limit(rf):
    limit = Limit("tries", (Rate(100, MINUTE, address),))

    def is_let_in(_):
        try:
            return limit.spend(rf.post("/")) is not None
        except TooManyRequests:
            return False

    with ThreadPoolExecutor(16) as pool:
        assert sum(pool.map(is_let_in, range(400))) == 100


@pytest.mark.parametrize("url", ["/accounts/login/", "/admin/login/"])
def test_guessing_a_password_is_stopped_until_retry_after(clock, url):
    make_player("ada", is_staff=True)
    clock.shift(timedelta(seconds=20))
    for spelling in ["ada", "ADA", " Ada", "ａｄａ", " " * 500 + "ada"] * 2:
        assert sign_in(spelling, url=url).status_code == 200
    refused = sign_in("ada", PASSWORD, url=url)
    assert (refused.status_code, refused["Retry-After"]) == (429, "280")
    assert "Too many tries at signing in. Try again in 5 minutes." in refused.text
    clock.shift(timedelta(seconds=279))
    assert sign_in("ada", PASSWORD, url=url).status_code == 429
    clock.shift(timedelta(seconds=1))
    assert sign_in("ada", PASSWORD, url=url).status_code == 302


def test_the_api_and_the_forms_share_one_count_of_guesses():
    make_player("ada")

    def by_api(password, encoding="utf-8"):
        body = {"name": "Ada", "password": password}
        json_in = f"application/json; charset={encoding}"
        return Client().post("/api/v1/account/login/", body, content_type=json_in)

    assert {by_api(PASSWORD).status_code for _ in range(15)} == {200}
    for encoding in ("utf-8", "utf-16", "utf-32", "latin-1", "cp037"):
        assert_error(by_api("a guess", encoding), 403, "wrong_password")
        assert sign_in("ada").status_code == 200
    refused = by_api(PASSWORD)
    assert_error(refused, 429, "throttled")
    assert refused["Retry-After"] == "300"
    assert sign_in("ada", PASSWORD).status_code == 429


def test_a_guesser_locks_out_neither_classmates_nor_the_owner_elsewhere():
    make_player("ada"), make_player("bob")
    assert [sign_in("ada").status_code for _ in range(250)].count(200) == 10
    assert sign_in("bob", PASSWORD).status_code == 302
    assert sign_in("ada", PASSWORD, peer="127.0.0.2").status_code == 302


def test_guesses_from_many_addresses_add_up():
    statuses = [sign_in("ada", peer=f"127.0.1.{host}").status_code for host in range(201)]
    assert statuses == [200] * 200 + [429]


def test_the_right_password_is_not_counted_as_a_guess():
    make_player("ada")
    assert {sign_in("ada", PASSWORD).status_code for _ in range(15)} == {302}


def test_a_stolen_session_cannot_be_used_to_guess_the_password(client):
    client.force_login(make_player())
    statuses = [
        client.post("/accounts/delete/", headers={"Authorization": f"Bearer {count}"}).status_code
        for count in range(11)
    ]
    assert statuses == [200] * 10 + [429]


def test_an_ipv6_household_counts_as_one_address(rf):
    first, second, mapped = (
        address(rf.get("/", REMOTE_ADDR=peer)) for peer in ("::1", "::2", "::ffff:127.0.0.9")
    )
    assert first == second
    assert mapped == "127.0.0.9"


@pytest.mark.parametrize(
    ("limit", "url"),
    [
        (table.SIGN_UP, "/accounts/signup/"),
        (table.SIGN_UP, "/api/v1/account/signup/"),
        (table.RESET, "/accounts/password/reset/"),
        (table.PRACTICE, "/practice/"),
        (table.PRACTICE, "/api/v1/practice/"),
        (table.SOLVE, "/api/v1/solve/"),
        (table.ANALYSIS, "/api/v1/lab/analyse/"),
    ],
)
def test_an_address_has_its_share_and_no_more(rf, settings, limit, url):
    use_up(limit, rf, leaving=1)
    assert Client().post(url).status_code != 429
    assert int(Client().post(url)["Retry-After"]) > 0
    assert Client().get(url).status_code != 429
    assert Client(REMOTE_ADDR="127.0.0.2").post(url).status_code != 429
    settings.RATE_LIMITS = False
    assert Client().post(url).status_code != 429


def test_one_browser_cannot_use_up_the_share_of_its_address():
    greedy = Api()
    assert [greedy.post("solve/").status_code for _ in range(700)].count(400) == 60
    assert_error(greedy.post("solve/"), 429, "throttled")
    assert Api().post("solve/", BOARD).status_code == 200


def test_new_guests_are_limited_and_those_already_playing_are_not(rf):
    daily = make_daily()
    playing = Api()
    playing.start(daily)
    use_up(table.NEW_GUEST, rf, leaving=1)
    assert_error(Api().post(f"daily/{TODAY}/attempt/"), 429, "throttled")
    assert_error(Api().post("practice/", BOARD), 429, "throttled")
    assert Player.objects.count() == 1
    assert playing.post(f"daily/{TODAY}/attempt/").status_code == 200


def test_a_class_of_forty_behind_one_address_does_everything_within_a_minute():
    daily = make_daily()
    for pupil in range(40):
        api, name = Api(), f"pupil {pupil}"
        assert api.press(api.start(daily), winning_presses(daily.puzzle)).status_code == 200
        for password, status in [("short", 200), ("password", 200), (PASSWORD, 302)]:
            fields = {"username": name, "password1": password, "keep_guest_play": "on"}
            signed_up = api.submit("/accounts/signup/", **fields)
            assert signed_up.status_code == status
        assert [sign_in(name, guess).status_code for guess in ("x", PASSWORD)] == [200, 302]
        for path, times in [("practice/", 3), ("solve/", 3), ("lab/analyse/", 20)]:
            assert {api.post(path, BOARD).status_code for _ in range(times)} <= {200, 201}
    assert api.get(f"daily/{TODAY}/leaderboard/").json()["count"] == 40
