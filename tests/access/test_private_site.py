"""A private site tells a stranger nothing, by any route."""

import asyncio

import pytest
from django.test import Client
from django.urls import reverse

from puzzles.models import Attempt
from puzzles.models.site import SiteDetails
from puzzles.players.models import Player
from puzzles.web import private_site, streams
from puzzles.web.broadcasts import Broadcast
from tests.access.test_routes import routes, try_once
from tests.access.world import World
from tests.factories import PASSWORD, TODAY, make_daily, make_player
from tests.race_factories import make_race

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
SECRET = "Quillwort"


def make_private(**more):
    SiteDetails.objects.update_or_create(defaults={"is_private": True, **more})


@pytest.mark.usefixtures("clock")
def test_a_guest_is_refused_by_every_route_but_the_open_ones_which_tell_nothing(settings):
    settings.RATE_LIMITS = False
    world = World(SECRET)
    guest = world.client_of("guest")
    make_private(tagline=SECRET, announcement=SECRET)
    surprises = []
    for name, pattern, placeholders in [*routes(), (None, "", ())]:
        arguments = world.arguments(name or "", pattern)
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders}) if name else "/x/"
        if name in private_site.OPEN_ROUTES or name is None:
            answer = try_once(guest, "GET", url, None)
            is_right = answer.status_code < 500 and SECRET not in answer.text
            is_right &= "og:" not in answer.text and world.league.name not in answer.text
        else:
            answers = [guest.get(url), guest.post(url)]
            is_right = all(
                is_sent_to_sign_in(answer) and answer["Cache-Control"] == "private, no-store"
                for answer in answers
            )
        surprises += [name] * (not is_right)
    assert surprises == []


def is_sent_to_sign_in(answer):
    if answer.status_code == 401:
        return answer.json()["code"] == "not_authenticated"
    return answer.headers.get("Location", "").startswith(("/accounts/login/", "/accounts/signup/"))


def test_accounts_and_tokens_carry_on_and_no_cache_keeps_what_they_get():
    world = World()
    make_private()
    for path in ("/", reverse("site_picture"), "/offline/", "/sitemap.xml", "/api/v1/daily/"):
        answer = world.client_of("player").get(path)
        assert (answer.status_code, answer["Cache-Control"]) == (200, "private, no-store"), path
    program = Client(headers={"Authorization": f"Bearer {world.secret}"})
    assert program.get("/api/v1/account/").json()["name"] == "player"
    assert program.get("/leaderboards/").status_code == 302
    world.token.delete()
    assert program.get("/api/v1/daily/").json()["code"] == "bad_token"


def test_a_program_gets_its_csrf_cookie_from_the_front_page_and_signs_in():
    make_player("ann")
    make_private()
    program = Client(enforce_csrf_checks=True, headers={"Accept": "*/*"})
    assert program.get("/").status_code == 403
    answer = program.post(
        "/api/v1/account/login/",
        {"name": "ann", "password": PASSWORD},
        content_type="application/json",
        headers={"X-CSRFToken": program.cookies["csrftoken"].value},
    )
    assert answer.status_code == 200


def test_no_guest_is_made(client):
    make_daily()
    make_private()
    assert client.post(f"/api/v1/daily/{TODAY}/attempt/").status_code == 401
    assert not Player.objects.exists()
    assert not Attempt.objects.exists()


def test_the_open_files_hold_back_what_is_private(client):
    assert '"page": "/offline/"' in client.get("/service-worker.js").text
    make_private()
    assert '"page": ""' in client.get("/service-worker.js").text
    assert client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert list(client.get("/healthz").json()) == ["status"]
    client.force_login(make_player())
    assert '"page": "/offline/"' in client.get("/service-worker.js").text


def test_the_front_page_is_reused_for_a_second_at_most(client, settings, clock):
    settings.REUSE_FRONT_PAGE = True
    make_daily()
    assert client.get("/").status_code == 200
    make_private()
    clock.shift(1)
    assert [Client().get("/").status_code for _ in range(2)] == [302, 302]


@pytest.mark.django_db(transaction=True)
def test_an_open_stream_ends_once_its_reader_would_be_refused(monkeypatch):
    async def follow(*_):
        while True:
            yield streams.Event("race", SECRET)

    monkeypatch.setattr(Broadcast, "_follow", follow)
    monkeypatch.setattr(private_site, "STREAM_CHECK_SECONDS", 0)
    host, member = make_player("host"), Client()
    member.force_login(host)
    url = reverse("api:race_events", args=[make_race(host).code])
    opened = [client.get(url).later() for client in (Client(), member)]

    async def scene():
        heard = []
        for change in (list, make_private, member.logout):
            await streams.read(change)
            heard.append([bool(await anext(events, None)) for events in opened])
        return heard

    assert asyncio.run(scene()) == [[True, True], [False, True], [False, False]]
