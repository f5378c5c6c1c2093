"""What a chat is sent, and when, against a real HTTPS server on loopback."""

import logging
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from puzzles.accounts import lifecycle, personal_data
from puzzles.leagues import memberships, owners, tasks, weekdays
from puzzles.leagues.chat import messages, payloads, posting, sending, webhooks
from puzzles.models import Daily
from puzzles.models.chat import ChatPost, Webhook
from puzzles.standings import voiding
from tests.api_client import Api, assert_error
from tests.chat_server import SECRET, Handler
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")

CLOSING = at(days_ago(-1), 1)


@pytest.fixture
def ada():
    return make_player("ada")


@pytest.fixture
def league(ada, chat):
    bob = make_player("bob")
    league, daily = make_league(ada, bob, make_player("absent")), make_daily()
    play(ada, daily)
    play(bob, daily, over_par=1)
    connect(ada, league, chat.like_slack)
    return league


def connect(owner, league, url):
    assert Api(owner).post(f"leagues/{league.pk}/webhook/", {"url": url}).status_code == 200


def work(clock, moment):
    clock.move_to(moment)
    for _ in range(4):
        tasks.post_to_chats()


def state(owner, league):
    return Api(owner).get(f"leagues/{league.pk}/webhook/").json()


def send_test(owner, league):
    assert Api(owner).post(f"leagues/{league.pk}/webhook/test/").status_code == 202
    tasks.post_to_chats()
    return state(owner, league)


def test_a_day_is_posted_once_when_it_has_closed(ada, league, chat, clock):
    work(clock, CLOSING - timedelta(seconds=1))
    assert chat.requests == []
    work(clock, CLOSING)
    for change in (lambda: None, lambda: webhooks.disconnect(ada, league.pk)):
        change()
        connect(ada, league, chat.like_slack)
        work(clock, CLOSING + timedelta(hours=5))
    assert chat.texts == [
        (
            "Friday club\nPuzzle 1 · Wednesday 3 February 2027 · par 5\n"
            "1. ada · 5 moves · 100 points\n2. bob · 6 moves · 83 points"
        )
    ]
    path, payload = chat.requests[0]
    assert path == f"/hooks/{SECRET}"
    link = f"http://testserver/leagues/{league.pk}/days/{TODAY}/"
    assert payload["blocks"][1]["text"]["text"] == f"<{link}|See the full table>"


def test_after_an_outage_only_the_newest_day_and_the_winner_are_posted(league, chat, clock):
    for ago in range(-1, -7, -1):
        make_daily(days_ago(ago))
    work(clock, at(days_ago(-7)))
    day, season = chat.texts
    assert day.endswith("Tuesday 9 February 2027 · par 5\nNobody has a ranked result.")
    assert season.splitlines()[1:] == [
        "The week of 1 February 2027",
        "🏆 ada wins the season.",
        "1. ada · 100 points",
        "2. bob · 83 points",
    ]
    work(clock, at(days_ago(-8)))
    assert (len(chat.texts), ChatPost.objects.count()) == (2, 0), "that day had no puzzle"


def test_a_league_of_weekdays_is_quiet_at_the_weekend(ada, league, chat, clock):
    weekdays.choose(ada, league.pk, NOON, weekdays_only=True)
    for ago in (-4, -9, -10, -11):
        make_daily(days_ago(ago))
        work(clock, at(days_ago(ago - 1)))
    assert [text.splitlines()[1] for text in chat.texts] == [
        "Puzzle 2 · Sunday 7 February 2027 · par 5",
        "The week of 1 February 2027",
        "Puzzle 3 · Friday 12 February 2027 · par 5",
        "The week of 8 February 2027",
    ]


def test_a_voided_day_says_so(league, chat, clock):
    voiding.void(Daily.objects.get(), "A leak.", NOON)
    work(clock, CLOSING)
    assert chat.texts[0].endswith("par 5\nThis day does not count.")


def test_names_stay_text_and_ping_nobody(ada, league, chat):
    memberships.rename(ada, league.pk, "``` @everyone <!channel> <@1> *a* & [b](https://c.test)")
    send_test(ada, league)
    connect(ada, league, f"{chat.like_discord}?thread_id=9")
    send_test(ada, league)
    (_, slack), (path, discord) = chat.requests
    assert path == f"/api/v10/webhooks/123/{SECRET}?thread_id=9&wait=true"
    assert discord["allowed_mentions"] == {"parse": []}
    plain = slack["blocks"][0]["text"]
    assert plain["type"] == "plain_text"
    assert not {"<", ">"} & {*slack["text"], *plain["text"]}
    assert "&lt;" in plain["text"]
    for fenced in (slack["text"], discord["content"]):
        before, inside, after = fenced.split("```")
        assert (before, after) == ("", f"\nhttp://testserver/leagues/{league.pk}/")
        assert "*a*" in inside
    copied = Api(ada).get(f"leagues/{league.pk}/season/").json()["text"]
    for text in (slack["text"], discord["content"], plain["text"], copied):
        assert not any(ping in text for ping in ("@everyone", "<!channel", "<@1"))


@pytest.mark.parametrize("name", ["x", "W" * 30, "\N{GOTHIC LETTER AHSA}" * 30])
def test_the_largest_league_fits_both_services(name):
    rows = [f"{rank}. {name} · 100 moves · 100 points" for rank in range(1, 201)]
    message = messages.Message(["&" * 60], rows, f"https://{'h' * 253}/{'p' * 70}")
    content = payloads.for_discord(message)["content"]
    assert 1850 < len(content.encode("utf-16-le")) / 2 <= 2000
    assert len(payloads.for_slack(message)["blocks"][0]["text"]["text"]) <= 3000
    _, *shown, rest = message.body.splitlines()
    assert (shown, rest) == (
        rows[: len(shown)],
        f"{200 - len(shown)} more players are in the full table.",
    )


@pytest.mark.parametrize(
    ("reply", "expected", "is_retried"),
    [
        ((204, {}), "delivered", False),
        ((400, {}), "refused", False),
        ((403, {}), "refused", False),
        ((404, {}), "gone", False),
        ((307, {"Location": "/elsewhere"}), "redirected", False),
        ((429, {"Retry-After": "nan"}), "throttled", True),
        ((503, {}), "failing", True),
        ((500, {"Not a header": "x"}), "failing", True),
    ],
)
def test_each_answer_is_named_and_only_a_passing_fault_is_retried(
    ada, league, chat, clock, caplog, reply, expected, is_retried
):
    caplog.set_level(logging.DEBUG)
    chat.replies = [reply]
    work(clock, CLOSING)
    last = state(ada, league)["last_delivery"]
    assert (last["state"], last["status"], last["kind"]) == (expected, reply[0], "day")
    assert len(chat.requests) == 1
    work(clock, CLOSING + posting.RETRIES.first_pause)
    assert (len(chat.requests), state(ada, league)["webhook"]["waiting"]) == (1 + is_retried, 0)
    assert SECRET not in caplog.text


@pytest.mark.parametrize("header", ["600", "599.5", http_date(CLOSING.timestamp() + 600)])
def test_retry_after_holds_back_every_post_to_that_chat(ada, league, chat, clock, header):
    chat.replies = [(429, {"Retry-After": header})]
    work(clock, CLOSING)
    send_test(ada, league)
    work(clock, CLOSING + timedelta(seconds=599))
    assert len(chat.requests) == 1
    work(clock, CLOSING + timedelta(seconds=600))
    assert len(chat.requests) == 3


def test_a_silent_chat_is_tried_less_and_less_often_for_a_day(
    ada, league, chat, clock, monkeypatch
):
    chat.replies = ["hang"] * 9
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 0.05)
    moment, pauses = CLOSING, []
    for _ in range(3):
        work(clock, moment)
        pauses.append((ChatPost.objects.get().due_at - moment).seconds)
        moment = ChatPost.objects.get().due_at
    assert pauses == [30, 60, 120]
    work(clock, CLOSING + timedelta(days=1, seconds=1))
    found = state(ada, league)
    assert (found["webhook"]["waiting"], found["last_delivery"]["state"]) == (0, "unreachable")


def test_a_webhook_that_is_gone_is_left_alone_until_a_test_goes_through(ada, league, chat, clock):
    chat.replies = [(410, {}), (500, {})]
    work(clock, CLOSING)
    make_daily(days_ago(-1))
    work(clock, at(days_ago(-2)))
    assert len(chat.requests) == 1
    assert send_test(ada, league)["webhook"]["paused"]
    work(clock, timezone.now() + timedelta(minutes=1))
    assert not state(ada, league)["webhook"]["paused"]


def test_nothing_goes_to_an_unknown_certificate(ada, league, chat, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert send_test(ada, league)["last_delivery"]["state"] == "insecure"
    assert chat.requests == []


def test_the_host_is_checked_again_at_delivery(ada, league, settings, reachable):
    settings.WEBHOOK_HOSTS = []
    reachable.clear()
    assert send_test(ada, league)["last_delivery"]["state"] == "not_allowed"


def test_two_taps_make_one_test_and_a_missing_worker_is_named(ada, league, chat, clock):
    browser, home = Api(ada), league.get_absolute_url()
    for _ in range(2):
        browser.post(f"leagues/{league.pk}/webhook/test/")
    assert ChatPost.objects.count() == 1
    clock.shift(timedelta(minutes=11))
    assert "the site is not sending it" in browser.client.get(f"{home}settings/").text
    tasks.post_to_chats()
    assert (state(ada, league)["last_delivery"]["state"], chat.requests) == ("expired", [])


def test_the_address_is_never_shown_again(ada, league, chat):
    send_test(ada, league)
    browser, home = Api(ada), league.get_absolute_url()
    refused = chat.like_slack.replace("https", "http")
    form = {"address": refused, "csrfmiddlewaretoken": browser.csrf_token}
    told = [
        *(browser.client.get(home + tail) for tail in ("settings/", "members/", "leave/")),
        *(browser.get(f"leagues/{league.pk}/{tail}") for tail in ("", "webhook/")),
        Api().client.get(league.get_invitation_url()),
        Api().get(f"invitations/{league.invite_code}/"),
        page := browser.client.post(f"{home}webhook/", form, follow=True),
    ]
    assert all(chat.host in response.text for response in told)
    assert "must begin with https://" in page.text
    error = browser.post(f"leagues/{league.pk}/webhook/", {"url": refused})
    assert_error(error, 400, "bad_webhook")
    download = str(personal_data.collect(ada, NOON))
    assert SECRET not in "".join([download, error.text, *(each.text for each in told)])
    assert Webhook.objects.get().address == chat.like_slack


@pytest.mark.parametrize(
    "go",
    [
        lambda ada, league, heir: owners.hand_over(ada, league.pk, heir.player_id),
        lambda ada, league, heir: memberships.leave(ada, league.pk, NOON),
        lambda ada, league, heir: lifecycle.delete_account(ada, NOON),
    ],
)
def test_the_webhook_goes_with_its_owner(ada, league, chat, clock, go):
    heir = memberships.heir_of(league)
    go(ada, league, heir)
    work(clock, CLOSING)
    assert (state(heir.player, league)["webhook"], chat.requests) == (None, [])
    assert_error(Api(heir.player).post(f"leagues/{league.pk}/webhook/test/"), 409, "no_webhook")


@pytest.mark.parametrize("api", ["api", "api/v6"])
def test_discord_is_asked_in_version_10_by_a_client_that_names_itself(
    ada, league, chat, monkeypatch, api
):
    seen = []
    monkeypatch.setattr(Handler, "log_request", lambda self, *_: seen.append(self.headers))
    connect(ada, league, chat.like_discord.replace("api", api))
    chat.replies = [(403, {})]
    assert not send_test(ada, league)["webhook"]["paused"]
    assert chat.requests[0][0] == f"/api/v10/webhooks/123/{SECRET}?wait=true"
    assert re.fullmatch(r"DiscordBot \(http://testserver/, [\d.]+\)", seen[0]["User-Agent"])
    assert seen[0]["Content-Type"] == "application/json"


def test_a_token_that_slack_has_revoked_pauses_the_webhook(ada, league, chat, clock):
    chat.replies = [(403, {})]
    assert send_test(ada, league)["webhook"]["paused"]
    work(clock, CLOSING)
    assert len(chat.requests) == 1
