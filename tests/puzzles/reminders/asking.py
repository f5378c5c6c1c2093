from puzzles.reminders.tasks import send_reminders

ROUTE = "account/reminder/"


def ask(browser, subscription, hour=18, time_zone="UTC"):
    return browser.post(ROUTE, {"subscription": subscription, "hour": hour, "time_zone": time_zone})


def stop(browser, body=""):
    return browser.client.delete(
        f"/api/v1/{ROUTE}", body, "application/json", headers={"X-CSRFToken": browser.csrf_token}
    )


def work_at(clock, *moments):
    for moment in moments:
        clock.move_to(moment)
        send_reminders()
