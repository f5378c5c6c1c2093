"""What a worker sends, and when, to a push service on loopback."""

import json
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation
from django.utils.http import urlsafe_base64_decode
from pywebpush import Vapid

from puzzles.core import outside
from puzzles.models.reminders import Reminder
from puzzles.models.site import SiteDetails
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.reminders import endpoints, pushing, reminding
from puzzles.standings import voiding
from tests.api_client import Api
from tests.chat_server import SECRET
from tests.factories import NOON, PASSWORD, TODAY, at, days_ago, make_daily, make_player, play
from tests.puzzles.reminders.asking import ROUTE, ask, work_at

SIX = at(TODAY, 18)
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


@pytest.fixture
def asked(phone, service):
    assert ask(phone, service.subscription()).status_code == 200


def test_one_signed_and_encrypted_message_comes_at_the_hour(ada, phone, service, clock):
    play(ada, make_daily(days_ago(1)))
    ask(phone, service.subscription(), 9, "America/Los_Angeles")
    work_at(clock, at(TODAY, 16, 59))
    assert service.requests == []

    work_at(clock, at(TODAY, 17), at(TODAY, 17), at(TODAY, 17, 1))

    ((_, push),) = service.requests
    body = "Today’s puzzle is ready. Your streak is 1 day."
    assert push["message"] == {"title": "Token Flip", "body": body}
    signed = push["headers"]["Authorization"]
    assert Vapid.verify(signed)
    assert signed.endswith(f",k={phone.get(ROUTE).json()['public_key']}")
    assert json.loads(urlsafe_base64_decode(signed.split(".")[1])) == {
        "aud": f"https://{service.host}",
        "sub": "https://testserver",
        "exp": at(TODAY + DAY, 5).timestamp(),
    }
    assert push["headers"]["TTL"] == str(3 * 60 * 60)


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_private_site_reminds_no_guest(ada, service, clock, is_guest):
    browser = Api() if is_guest else Api(ada)
    browser.post(f"daily/{make_daily().date}/attempt/")
    assert ask(browser, service.subscription()).status_code == 200
    SiteDetails.objects.create(is_private=True)
    work_at(clock, SIX)
    assert len(service.requests) == (not is_guest)


@pytest.mark.usefixtures("asked")
def test_it_is_worded_in_its_readers_language(service, clock, monkeypatch):
    Player.objects.update(language="ja")
    monkeypatch.setattr(reminding, "gettext", lambda text: translation.get_language())
    work_at(clock, SIX)
    ((_, push),) = service.requests
    assert push["message"]["body"] == "ja"


@pytest.mark.usefixtures("asked")
@pytest.mark.parametrize(
    ("done", "sent"), [("opened", 1), ("pressed", 1), ("solved", 0), ("gave up", 0), ("void", 0)]
)
def test_only_an_unfinished_daily_is_worth_one(ada, service, clock, done, sent):
    daily = make_daily()
    attempt = attempts.start_daily(ada, daily, NOON)
    if done == "void":
        voiding.void(daily, "It leaked.", NOON)
    elif done == "gave up":
        attempts.give_up(ada, attempt.pk, NOON)
    elif done != "opened":
        presses = daily.puzzle.solution if done == "solved" else [0]
        attempts.add_presses(ada, attempt.pk, 0, presses, NOON)

    work_at(clock, SIX)
    assert len(service.requests) == sent
    work_at(clock, SIX + DAY)
    assert len(service.requests) == sent + 1


@pytest.mark.parametrize(
    ("zone", "first", "hour", "shown"),
    [
        ("America/New_York", date(2027, 3, 13), 2, ["13 02:00", "14 03:00", "15 02:00"]),
        ("America/New_York", date(2027, 11, 6), 1, ["06 01:00", "07 01:00", "08 01:00"]),
        ("America/Havana", date(2027, 3, 13), 0, ["13 00:00", "14 01:00", "15 00:00"]),
        ("Asia/Kolkata", date(2027, 3, 13), 23, ["13 23:00", "14 23:00", "15 23:00"]),
    ],
)
def test_each_local_day_has_one_when_the_clocks_change(
    phone, service, clock, zone, first, hour, shown
):
    clock.move_to(at(first, 0))
    ask(phone, service.subscription(), hour, zone)
    sent = []
    for step in range(3 * 48):
        work_at(clock, now := at(first, 0) + step * 30 * MINUTE)
        sent += [f"{now.astimezone(ZoneInfo(zone)):%d %H:%M}"] * (len(service.requests) - len(sent))
    assert sent == shown


@pytest.mark.usefixtures("asked")
@pytest.mark.parametrize(
    ("late", "sent"), [(179 * MINUTE, 1), (180 * MINUTE, 0), (5 * DAY + MINUTE, 1)]
)
def test_a_late_worker_sends_one_at_most_and_keeps_the_hour(service, clock, late, sent):
    work_at(clock, SIX + late, SIX + late)

    assert len(service.requests) == sent
    assert Reminder.objects.get().due_at == SIX + (late.days + 1) * DAY


@pytest.mark.parametrize(("hour", "zone"), [(23, "Europe/Paris"), (17, "America/Chicago")])
def test_a_late_one_never_crosses_the_players_midnight_or_the_sites(
    phone, service, clock, hour, zone
):
    ask(phone, service.subscription(), hour, zone)

    work_at(clock, Reminder.objects.get().due_at + 61 * MINUTE)

    assert service.requests == []


@pytest.mark.usefixtures("asked")
def test_choosing_a_later_hour_brings_no_second_one_that_day(phone, service, clock):
    work_at(clock, SIX)
    ask(phone, service.subscription(), 20)

    work_at(clock, at(TODAY, 20), SIX + DAY)
    assert len(service.requests) == 1
    work_at(clock, at(TODAY + DAY, 20))
    assert len(service.requests) == 2


@pytest.mark.usefixtures("asked")
def test_of_two_workers_that_have_read_it_one_sends(service, monkeypatch):
    claim = reminding._claim

    def after_the_other_worker(reminder, now):
        monkeypatch.setattr(reminding, "_claim", claim)
        reminding.send_due(now)
        return claim(reminder, now)

    monkeypatch.setattr(reminding, "_claim", after_the_other_worker)
    reminding.send_due(SIX)

    assert len(service.requests) == 1


def test_a_full_batch_asks_for_another(phone, service, monkeypatch):
    monkeypatch.setattr(reminding, "BATCH", 2)
    for name in "abc":
        ask(Api(make_player(f"player {name}")), service.subscription(name))

    assert [reminding.send_due(SIX), reminding.send_due(SIX)] == [True, False]
    assert service.devices == ["a", "b", "c"]


@pytest.mark.usefixtures("asked")
def test_they_stop_after_seven_with_no_visit(service, clock):
    work_at(clock, *(SIX + day * DAY for day in range(9)))

    assert ["last reminder" in text for text in service.texts] == [False] * 6 + [True]
    assert not Reminder.objects.exists()


@pytest.mark.usefixtures("asked")
@pytest.mark.parametrize("visit", ["a page on another device", "a game through the API"])
def test_a_visit_starts_the_count_again(ada, service, clock, visit):
    work_at(clock, *(SIX + day * DAY for day in range(7)))
    if "page" in visit:
        Api(ada).client.get("/rules/")
    else:
        play(ada, make_daily(TODAY + 6 * DAY), started=SIX + 6 * DAY + MINUTE)

    work_at(clock, *(SIX + day * DAY for day in range(7, 16)))

    assert len(service.requests) == 14


@pytest.mark.usefixtures("asked")
@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_ends(service, clock, status):
    service.replies = [(status, {})]

    work_at(clock, SIX, SIX + DAY)

    assert (len(service.requests), Reminder.objects.count()) == (1, 0)


@pytest.mark.usefixtures("asked")
@pytest.mark.parametrize(
    ("status", "tries"), [(429, 2), (503, 2), (400, 1), (403, 1), (307, 1), ("hang", 1)]
)
def test_only_a_busy_service_is_tried_again_and_no_redirect_is_followed(
    service, clock, monkeypatch, caplog, status, tries
):
    elsewhere = {"Location": f"https://{service.host}/elsewhere"}
    service.replies = ["hang" if status == "hang" else (status, elsewhere)]
    if status == "hang":
        monkeypatch.setattr(pushing, "TIMEOUT_SECONDS", 1)

    work_at(clock, SIX, SIX + MINUTE, SIX + 10 * MINUTE, SIX + 20 * MINUTE)

    assert service.devices == ["phone"] * tries
    assert Reminder.objects.get().sent_since_visit == 1
    assert "failed" in caplog.text
    assert SECRET not in caplog.text


@pytest.mark.usefixtures("asked")
def test_a_service_that_cannot_be_trusted_gets_nothing_until_it_can(service, clock, monkeypatch):
    with monkeypatch.context() as untrusting:
        untrusting.delenv("SSL_CERT_FILE")
        work_at(clock, SIX)
    assert service.requests == []

    work_at(clock, SIX + 10 * MINUTE)
    assert len(service.requests) == 1


@pytest.mark.usefixtures("asked")
def test_a_stored_address_is_checked_again(service, clock, monkeypatch):
    monkeypatch.setattr(endpoints, "PUSH_SERVICES", ())

    work_at(clock, SIX)

    assert (service.requests, Reminder.objects.count()) == ([], 0)


@pytest.mark.usefixtures("asked")
def test_nothing_is_sent_during_the_pause_after_a_restore(service, clock):
    outside.pause(NOON)
    work_at(clock, SIX)
    assert service.requests == []

    outside.resume()
    work_at(clock, SIX + MINUTE)
    assert len(service.requests) == 1


@pytest.mark.usefixtures("asked")
def test_a_new_password_ends_those_of_the_devices_that_it_signs_out(ada, service, clock):
    ask(laptop := Api(ada), service.subscription("laptop"))
    changed = {"password": PASSWORD, "new_password": "another-long-one"}
    assert laptop.post("account/password/", changed).status_code < 300
    laptop.client.get("/accounts/")

    work_at(clock, SIX)

    assert (service.devices, Reminder.objects.count()) == (["laptop"], 1)


def test_a_guests_reminder_follows_them_into_an_account(db, service, clock):
    guest = Api()
    guest.start(make_daily())
    ask(guest, service.subscription())
    guest.post("account/signup/", {"name": "bob", "password": PASSWORD})

    work_at(clock, SIX)
    assert (service.devices, Reminder.objects.get().player.username) == (["phone"], "bob")
    guest.post("account/logout/")
    assert not Reminder.objects.exists()
