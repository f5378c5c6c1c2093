"""Turning a reminder on and off. No test here may connect to anything."""

import subprocess
import sys

import pytest
from django.utils.http import urlsafe_base64_encode

from puzzles.accounts import lifecycle
from puzzles.models.reminders import Reminder
from puzzles.models.site import SiteDetails
from puzzles.reminders import subscribing
from tests.api_client import Api, assert_error
from tests.factories import NOON, days_ago, make_daily, make_player, play
from tests.push_service import subscription_at
from tests.puzzles.reminders.asking import ROUTE, ask, stop


def at_google(name="phone"):
    return subscription_at(f"https://fcm.googleapis.com/fcm/send/{name}")


def devices(browser):
    return [row["endpoint"].rpartition("/")[2] for row in browser.get(ROUTE).json()["results"]]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/c1-x:APA91b_Z",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_y=",
        "https://web.push.apple.com/QGx-y_z",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%2f%3d",
    ],
)
def test_each_browsers_service_is_accepted(phone, endpoint):
    answer = ask(phone, subscription_at(endpoint), 7, "Asia/Tokyo")

    assert answer.json() == {"endpoint": endpoint, "hour": 7, "time_zone": "Asia/Tokyo"}


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://127.0.0.1/x",
        "https://localhost/x",
        "https://[::1]/x",
        "https://push.invalid/x",
        "https://fcm.googleapis.com.push.invalid/x",
        "https://fcm.googleapis.com@push.invalid/x",
        "https://push.invalid\\.push.apple.com/x",
        "https://push.invalid#.push.apple.com/x",
        "https://push.invalid/.push.apple.com/x",
        "https://notpush.apple.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com/x\r\nHost: push.invalid",
    ],
)
def test_any_other_address_is_refused(phone, endpoint):
    assert_error(ask(phone, subscription_at(endpoint)), 400, "bad_subscription")
    assert not Reminder.objects.exists()


@pytest.mark.parametrize(
    "keys",
    [
        {"p256dh": "é"},
        {"p256dh": urlsafe_base64_encode(b"\4" + bytes(64))},
        {"auth": "c2hvcnQ"},
    ],
)
def test_keys_that_nothing_could_be_encrypted_to_are_refused(phone, keys):
    subscription = at_google()
    subscription["keys"] |= keys

    assert_error(ask(phone, subscription), 400, "bad_subscription")


@pytest.mark.parametrize(
    ("hour", "zone", "named"),
    [
        (24, "UTC", "hour"),
        ("7", "UTC", "hour"),
        (7, "Europe", "time zone"),
        (7, "../UTC", "time zone"),
    ],
)
def test_a_bad_hour_or_zone_is_named_and_the_old_reminder_stays(phone, hour, zone, named):
    ask(phone, at_google())

    answer = ask(phone, at_google(), hour, zone)

    assert (answer.status_code, Reminder.objects.get().hour) == (400, 18)
    assert named in answer.json()["detail"]


def test_a_browser_has_one_reminder_and_a_player_a_few_browsers(ada, phone, monkeypatch):
    monkeypatch.setattr(subscribing, "MOST_DEVICES", 2)
    for name in ("old", "new", "new"):
        ask(phone, at_google(name))
    assert devices(phone) == ["new"]

    for name in ("laptop", "tablet"):
        ask(Api(ada), at_google(name))
    assert sorted(devices(phone)) == ["laptop", "tablet"]

    ask(Api(make_player("bob")), at_google("tablet"))
    assert devices(phone) == ["laptop"]


def test_it_is_stopped_on_one_browser_or_on_all_and_only_by_its_player(ada, phone):
    for name in ("a", "b", "c"):
        ask(Api(ada), at_google(name))
    stop(Api(make_player("bob")), {"subscription": at_google("b")})

    assert stop(phone, {"subscription": at_google("a")}).status_code == 204
    assert sorted(devices(phone)) == ["b", "c"]
    stop(phone)
    assert devices(phone) == []


@pytest.mark.parametrize("route", ["/accounts/logout/", "/api/v1/account/logout/"])
def test_signing_out_ends_that_devices_alone(ada, phone, route):
    ask(phone, at_google("phone"))
    ask(laptop := Api(ada), at_google("laptop"))

    phone.client.post(route, headers={"X-CSRFToken": phone.csrf_token})

    assert devices(laptop) == ["laptop"]


def test_the_download_has_it_without_its_secrets_and_deletion_removes_it(ada, phone):
    ask(phone, subscription := at_google("s3cret"))

    download = phone.get("account/data/")
    text = b"".join(download).decode()
    assert '"push_service":"fcm.googleapis.com"' in text.replace(" ", "")
    assert not any(secret in text for secret in ("s3cret", *subscription["keys"].values()))

    lifecycle.delete_account(ada, NOON)
    assert not Reminder.objects.exists()


def test_it_is_offered_from_the_third_daily_until_it_is_on(ada, phone):
    def is_offered(attempt):
        return "Get a reminder" in phone.client.get(f"/attempts/{attempt.pk}/result/").text

    from_the_archive = [play(ada, make_daily(days_ago(ago)), started=NOON) for ago in (5, 4, 3)]
    assert not is_offered(from_the_archive[-1])
    assert not any(is_offered(play(ada, make_daily(days_ago(ago)))) for ago in (2, 1))
    assert is_offered(third := play(ada, make_daily()))

    ask(phone, at_google())
    assert not is_offered(third)


def test_the_calendar_file_repeats_daily_and_keeps_the_sites_name_as_text(db, clock, client):
    SiteDetails.objects.create(name="パズル" * 10 + "; a,b\\")

    answer = client.get("/reminder/daily-puzzle.ics", {"hour": 7})

    assert max(map(len, answer.content.split(b"\r\n"))) <= 75
    lines = answer.text.replace("\r\n ", "").split("\r\n")
    assert {"DTSTART:20270203T070000", "RRULE:FREQ=DAILY", "BEGIN:VALARM"} < set(lines)
    assert "SUMMARY:Play today’s puzzle on " + "パズル" * 10 + r"\; a\,b\\" in lines
    assert client.get("/reminder/daily-puzzle.ics", {"hour": 24}).status_code == 400


@pytest.mark.one_database
def test_loading_the_site_does_not_load_the_push_library():
    script = (
        "import sys, django; django.setup(); import tokenflip_site.urls, puzzles.reminders.tasks\n"
        "sys.exit('pywebpush' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
