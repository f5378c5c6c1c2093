from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from puzzles.core import days
from puzzles.models import Attempt, Daily
from puzzles.models.site import SiteDetails
from puzzles.packs import editing
from puzzles.pictures.drawing.layout import ART_MIDDLE
from puzzles.pictures.png import png_of
from puzzles.play import attempts
from puzzles.races import challenges, hosting
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import pool_of
from puzzles.web.limits.table import RACE_CODE
from tests.factories import (
    NOON,
    TODAY,
    days_ago,
    make_daily,
    make_player,
    make_puzzle,
    winning_presses,
)
from tests.league_factories import make_league
from tests.pack_factories import make_pack
from tests.puzzles.owner.test_pages import is_disallowed
from tests.puzzles.pictures.looking import colour_at, opened, tags_of, unfurled
from tests.race_factories import make_race, seat_guests

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]


@pytest.fixture
def links():
    host = make_player()
    things = [make_daily(), make_race(host), make_race(host, seconds=None), make_pack(1)]
    return [*(thing.get_absolute_url() for thing in things), "/learn/"]


def test_each_link_unfurls_with_its_own_picture_for_a_crawler_that_obeys_robots(client, links):
    for link in links:
        tags = tags_of(link)
        address = urlsplit(tags["og:image"])
        assert address[:2] == ("http", "testserver")
        assert not is_disallowed(client, link)
        assert not is_disallowed(client, address.path)
        assert pool_of(resolve(address.path).func, writes=False) is pools.PICTURES
        size = int(tags["og:image:width"]), int(tags["og:image:height"])
        assert opened(unfurled(link)).size == size == (1200, 630)
        assert tags["twitter:card"] == "summary_large_image"
        assert tags["twitter:image"] == tags["og:image"]
        assert tags["twitter:image:alt"] == tags["og:image:alt"]
        assert tags["og:image:alt"].startswith("Token Flip. ")
    assert len({unfurled(link) for link in links}) == len(links)
    assert unfurled("/") == unfurled(links[0])
    assert unfurled("/archive/") == unfurled("/learn/")


def test_a_crawler_writes_nothing_and_a_picture_sets_no_cookie(links):
    with CaptureQueriesContext(connection) as queries:
        answers = [Client().get(tags_of(link)["og:image"]) for link in links]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert [answer.cookies for answer in answers] == [{}] * len(links)


def test_two_boards_look_the_same_until_their_day_has_closed(clock):
    daily = make_daily()
    other = make_puzzle()
    other.difficulty = daily.puzzle.difficulty
    other.save()

    def pictures():
        for puzzle in (daily.puzzle, other):
            Daily.objects.filter(pk=daily.pk).update(puzzle=puzzle)
            png_of.cache_clear()
            yield tags_of(daily.get_absolute_url())["og:image"], unfurled(daily.get_absolute_url())

    clock.move_to(days.closes_at(TODAY) - timedelta(seconds=1))
    first, second = pictures()
    assert first == second
    clock.shift(timedelta(seconds=2))
    assert len({first[1], *(png for _, png in pictures())}) == 3


def test_a_closed_day_shows_its_board():
    daily = make_daily(days_ago(2), "bbw/bww/www")
    png, (x, y), cell = unfurled(daily.get_absolute_url()), ART_MIDDLE, 139
    seen = [[colour_at(png, x + i * cell, y + j * cell)[0] for i in (-1, 0, 1)] for j in (-1, 0, 1)]
    assert "/".join(map("".join, seen)) == "bbw/bww/www"


def test_what_is_not_out_has_no_picture(client):
    make_daily()
    tomorrow = make_daily(TODAY + timedelta(days=1), published=False)
    draft, withdrawn = make_pack(1, "Draft", published=False), make_pack(1, "Gone")
    address = tags_of(withdrawn.get_absolute_url())["og:image"]
    assert client.get(address).status_code == 200
    editing.withdraw(withdrawn)
    paths = [f"/pictures/daily/{tomorrow.date}.png", f"/pictures/packs/{draft.slug}.png", address]
    assert [client.get(path).status_code for path in paths] == [404] * 3


@pytest.mark.parametrize("seconds", [120, None])
@pytest.mark.parametrize("has_ended", [False, True])
def test_a_races_picture_has_no_name_and_no_board(seconds, has_ended):
    plain = make_race(make_player("ada"), seconds=seconds)
    named = make_race(make_player("bob", stays_anonymous=True), seconds=seconds, name="Buy pills")
    named.boards.filter(number=1).update(puzzle=make_puzzle())
    seat_guests(named, "Otter")
    for race in (plain, named) if has_ended else ():
        hosting.end(race.host, race, NOON)
    assert unfurled(named.get_absolute_url()) == unfurled(plain.get_absolute_url())
    alt = tags_of(named.get_absolute_url())["og:image:alt"]
    assert ("Final results" in alt) == has_ended


@pytest.mark.parametrize(("over_par", "title"), [(0, "Match my 5."), (2, "Beat my 7.")])
def test_a_challenge_shows_the_score_to_beat(over_par, title):
    player, puzzle = make_player(), make_puzzle()
    attempt = attempts.start(player, puzzle, Attempt.Kind.PRACTICE, NOON)
    attempt = attempts.add_presses(player, attempt.pk, 0, winning_presses(puzzle, over_par), NOON)
    link = challenges.to_beat(attempt, NOON).get_absolute_url()
    assert title in tags_of(link)["og:image:alt"]
    assert colour_at(unfurled(link), ART_MIDDLE[0], ART_MIDDLE[1] + 85) == "gold"


def test_a_leagues_race_unfurls_as_the_site(client):
    host = make_player()
    league = make_league(host)
    race = make_race(host, league=league, name="Staff room")
    link, site_picture = race.get_absolute_url(), tags_of("/learn/")["og:image"]
    assert client.get(f"/pictures/races/{race.code}.png").status_code == 403
    assert tags_of(link)["og:image"] == site_picture
    assert "Staff room" not in str(tags_of(link))
    assert tags_of(f"/leagues/join/{league.invite_code}/")["og:image"] == site_picture
    client.force_login(host)
    assert tags_of(link, client)["og:image"] == site_picture


def test_guesses_at_pictures_and_at_pages_share_one_limit(client, settings):
    settings.RATE_LIMITS = True
    race = make_race(make_player())
    address = tags_of(race.get_absolute_url(), client)["og:image"]
    known = client.get(address)
    assert "private" in known["Cache-Control"]
    for _ in range(RACE_CODE.rates[0].count):
        assert client.get("/pictures/races/222222.png").status_code == 404
    assert client.get(address).status_code == 429
    assert client.get(address, headers={"If-None-Match": known["ETag"]}).status_code == 429
    assert client.get(race.get_absolute_url()).status_code == 429


def test_a_picture_is_drawn_once_and_its_address_changes_with_it(client):
    png_of.cache_clear()
    address = tags_of("/learn/")["og:image"]
    first = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert first["Cache-Control"] == "public, max-age=86400"
    assert client.get("/pictures/site.png?v=1&title=Buy+pills").content == first.content
    assert png_of.cache_info().misses == 1
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    refused = client.get(address, headers={"If-Match": '"another"'})
    assert (refused.status_code, refused["Cache-Control"]) == (412, "public, no-cache")

    SiteDetails.objects.create(name='"Year <9>"')
    tags = tags_of("/learn/")
    assert tags["og:image"] != address
    assert tags["og:image:alt"].startswith('"Year <9>". ')
    renamed = client.get(address, headers={"If-None-Match": first["ETag"]})
    assert (renamed.status_code, renamed["Cache-Control"]) == (200, "public, no-cache")
    assert renamed.content != first.content
