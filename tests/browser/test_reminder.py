"""The reminder's page and the service worker. A stand-in replaces the browser's push service."""

import json

from playwright.sync_api import expect

from puzzles.models.reminders import Reminder
from tests.browser.actions import PHONE, sign_in
from tests.factories import make_player
from tests.push_service import subscription_at

SUBSCRIPTION = subscription_at("https://fcm.googleapis.com/fcm/send/never-called")
STAND_IN = f"""
const made = {{ ...{json.dumps(SUBSCRIPTION)}, unsubscribe: async () => delete localStorage.push }};
PushManager.prototype.getSubscription = async () => (localStorage.push ? made : null);
PushManager.prototype.subscribe = async () => (localStorage.push = "on") && made;
// The headless shell says "denied", whatever has been granted.
Object.defineProperty(Notification, "permission", {{ value: "default" }});
Notification.requestPermission = async () => "granted";
"""
WATCH_THE_WORKER = """() => {
  self.shown = new Promise((resolve) => {
    registration.showNotification = async (title, { body }) => resolve([title, body]);
  });
  clients.openWindow = async (address) => (self.opened = address);
}"""
TAP = """() => {
  dispatchEvent(Object.assign(new Event("notificationclick"), {
    notification: { close() {} }, waitUntil() {},
  }));
  return self.opened;
}"""


def test_turning_it_on_getting_one_and_turning_it_off(new_page, live_server):
    page = new_page(**PHONE, service_workers="allow", timezone_id="Europe/Paris")
    page.add_init_script(STAND_IN)
    sign_in(page, make_player().username)
    page.goto("/accounts/")
    page.get_by_role("link", name="Set up the reminder").click()
    page.get_by_label("Remind me at").select_option("7")
    page.get_by_role("button", name="Turn on the reminder").dblclick()
    expect(page.get_by_text("Your reminder is on.")).to_be_visible()
    assert list(Reminder.objects.values_list("hour", "time_zone")) == [(7, "Europe/Paris")]

    page.reload()
    expect(page.get_by_label("Remind me at")).to_have_value("7")
    page.get_by_label("Remind me at").select_option("20")
    expect(page.get_by_text("The new time is saved.")).to_be_visible()
    assert Reminder.objects.get().hour == 20

    (worker,) = page.context.service_workers
    worker.evaluate(WATCH_THE_WORKER)
    tools = page.context.new_cdp_session(page)
    tools.send("ServiceWorker.enable")
    message = json.dumps({"title": "Token Flip", "body": "Today’s puzzle is ready."})
    push = {"origin": live_server.url, "registrationId": "0", "data": message}
    tools.send("ServiceWorker.deliverPushMessage", push)
    shown = "Promise.race([self.shown, new Promise((late) => setTimeout(late, 10000))])"
    assert worker.evaluate(shown) == ["Token Flip", "Today’s puzzle is ready."]
    assert worker.evaluate(TAP) == "/"

    page.get_by_role("button", name="Turn off the reminder").click()
    expect(page.get_by_role("button", name="Turn on the reminder")).to_be_visible()
    assert not Reminder.objects.exists()


def test_an_iphone_is_told_to_install_and_offered_the_calendar(new_page):
    page = new_page(**PHONE)
    page.add_init_script("delete window.PushManager; navigator.standalone = false;")
    sign_in(page, make_player().username)
    page.goto("/reminder/")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()

    page.get_by_label("Remind me at").select_option("7")
    with page.expect_download() as download:
        page.get_by_role("button", name="Add to my calendar").click()

    assert "T070000" in download.value.path().read_text()
