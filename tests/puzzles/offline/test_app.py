import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.test import Client
from django.urls import reverse
from PIL import Image

from puzzles.core import site
from puzzles.web.account_cookie import ACCOUNT_COOKIE, DELETED, SIGNED_OUT, mark_of
from tests.api_client import Api
from tests.factories import PASSWORD, make_player

pytestmark = pytest.mark.django_db


def test_the_manifest_has_the_owners_name_and_icons_of_the_sizes_it_says(client):
    details = site.details()
    details.name = 'Room "9"'
    details.save()
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ('Room "9"', "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]


@pytest.mark.parametrize("route", ["offline", "service_worker", "manifest"])
def test_what_a_browser_keeps_is_the_same_for_anyone_on_any_day(route, clock):
    visitors = Client().get(reverse(route))
    clock.shift(timedelta(days=1, seconds=7))
    players = Api(make_player()).client.get(reverse(route))
    assert (players.status_code, players.content) == (200, visitors.content)
    assert not players.cookies
    assert "default-src 'self'" in players["Content-Security-Policy"]


@pytest.mark.parametrize("changed", ["offline/page.js", "offline/worker.js", "css/site.css"])
def test_the_worker_changes_with_any_file(client, monkeypatch, changed):
    before, url = client.get("/service-worker.js").content, staticfiles_storage.url
    monkeypatch.setattr(
        staticfiles_storage, "url", lambda name: url(name) + "2" * name.endswith(changed)
    )
    assert client.get("/service-worker.js").content != before


@pytest.mark.parametrize(
    ("path", "is_left_alone"),
    [
        ("/api/v1/races/ABC/events/", True),
        ("/admin/", True),
        ("/accounts/data/", True),
        ("/leagues/7/2027-02/csv/", True),
        ("/r/ABC/results.csv", True),
        ("/", False),
        ("/players/a.b/", False),
        ("/accounts/login/", False),
    ],
)
def test_the_worker_leaves_alone_what_is_not_a_players_page(path, is_left_alone):
    source = Path(finders.find("tokenflip/js/offline/worker.js")).read_text()
    pattern = re.search(r"LEFT_ALONE = /(.*)/;", source)[1]
    assert bool(re.search(pattern, path)) == is_left_alone


def held(api):
    return api.client.cookies[ACCOUNT_COOKIE].value


def test_the_cookie_follows_the_account(settings):
    settings.REUSE_FRONT_PAGE = True
    ada = make_player()
    api = Api(ada)
    assert held(api) == mark_of(ada) != mark_of(make_player("grace"))
    assert ACCOUNT_COOKIE not in api.client.get("/").cookies
    # Expired, with the newcomers' page ready to be shared.
    del api.client.cookies[settings.SESSION_COOKIE_NAME]
    api.client.get("/")
    assert held(api) == ""


@pytest.mark.parametrize(
    ("route", "word"), [("account_logout", SIGNED_OUT), ("account_delete", DELETED)]
)
def test_signing_out_or_deleting_says_so_until_a_script_has_heard(route, word):
    api = Api(make_player())
    api.submit(reverse(route), password=PASSWORD)
    api.client.get("/")
    assert held(api) == word
