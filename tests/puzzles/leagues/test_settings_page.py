"""The owner's forms, sent twice, from a stale tab and after the sign-in has expired."""

import pytest
from django.urls import reverse

from puzzles.models.chat import Webhook
from puzzles.models.league import League
from tests.api_client import Api
from tests.factories import make_player
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")

# Only stored: no test here runs a job.
ADDRESS = "https://chat.invalid/hooks/secret"


@pytest.fixture
def owner(settings):
    settings.WEBHOOK_HOSTS = ["chat.invalid"]
    ada = make_player()
    return Api(ada), make_league(ada).get_absolute_url()


def test_each_form_can_be_sent_twice(owner):
    browser, home = owner

    def twice(tail, **fields):
        assert [browser.submit(home + tail, **fields).url for _ in "12"] == [f"{home}settings/"] * 2
        return browser.client.get(f"{home}settings/").text

    assert 'name="weekdays_only" checked' in twice("weekdays/", weekdays_only="on")
    assert 'name="weekdays_only">' in twice("weekdays/")
    assert "Nothing has been posted yet." in twice("webhook/", address=ADDRESS)
    assert "Sending a test" in twice("webhook/test/")
    assert "Add webhook" in twice("webhook/remove/")
    assert "Add webhook" in browser.client.get(f"{home}webhook/remove/").text
    assert "must begin with https://" in twice("webhook/", address="")
    assert "not a webhook’s address" in twice("webhook/", address=f"{ADDRESS}\0")
    assert "no webhook to test" in twice("webhook/test/")


def test_the_way_back_from_signing_in_changes_nothing(owner):
    browser, home = owner
    browser.submit(f"{home}webhook/", address=ADDRESS)
    for tail in ("weekdays/", "webhook/", "webhook/test/", "webhook/remove/"):
        signed_out = Api()
        sign_in = signed_out.submit(home + tail).url
        assert sign_in == f"/accounts/login/?next={home}{tail}"
        assert "nothing was changed" in signed_out.client.get(sign_in).text
        assert browser.client.get(home + tail).status_code == 200
    webhook = Webhook.objects.get()
    assert (webhook.posts.count(), webhook.league.weekdays_only_from) == (0, {})


def test_a_tick_counts_when_a_new_league_is_sent_again():
    browser, form = Api(make_player()), {"name": "Maths", "season": League.Season.values[0]}
    plain = browser.submit("/leagues/", **form).url
    ticked = {browser.submit("/leagues/", **form, weekdays_only="on").url for _ in "12"}
    assert len(ticked - {plain}) == len(ticked) == 1
    assert 'name="weekdays_only" checked' in browser.client.get(f"{ticked.pop()}settings/").text


def test_deleting_an_owners_account_mentions_the_webhook(owner):
    browser, home = owner
    assert "webhook" not in browser.client.get(reverse("account_delete")).text
    browser.submit(f"{home}webhook/", address=ADDRESS)
    assert "posts to its chat stop" in browser.client.get(reverse("account_delete")).text
