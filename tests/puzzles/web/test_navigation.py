import re
from datetime import timedelta
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from django.urls import resolve, reverse

from puzzles.models import Attempt
from puzzles.packs import playing
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.races import hosting
from puzzles.rush import starting
from tests.factories import NOON, days_ago, make_daily, make_player, make_puzzle, play
from tests.league_factories import make_league
from tests.pack_factories import make_pack
from tests.race_factories import GO, current_attempt, make_race, seat_guests

pytestmark = [pytest.mark.usefixtures("db", "clock"), pytest.mark.one_database]

FEATURES = """
    train_board rush learn practice packs archive races leaderboards standings_week standings_month
    standings_all standings_streaks leagues my_profile lab sent_boards rules about privacy terms
    api_docs
"""


class Ways(HTMLParser):
    """The links and forms that a page shows, leaving out what is hidden or folded away."""

    def __init__(self, html):
        super().__init__()
        self.targets, self.unseen = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if self.unseen:
            self.unseen += [tag] * (tag == self.unseen[0])
        elif tag in {"details", "dialog", "template"} or ("hidden" in attrs and tag != "input"):
            self.unseen = [tag]
        elif tag in {"a", "form"}:
            self.targets.add(attrs.get("href") or attrs.get("action") or "")

    def handle_endtag(self, tag):
        if tag in self.unseen:
            self.unseen.pop()


def ways_from(client, path):
    """Where one tap leads on a phone, which shows the tab bar and no other part of the header."""
    page = client.get(path, follow=True).text
    shown = re.findall(r'<nav class="tab-bar".*?</nav>|<main.*</main>|on-phones.*', page, re.S)
    return {target for target in Ways("".join(shown)).targets if target.startswith("/")}


def marked_place(client, path):
    response = client.get(path, follow=True)
    (bar,) = re.findall(r'<nav class="tab-bar".*?</nav>', response.text, re.S)
    assert re.findall(r"</svg>(\w+)", bar) == ["Today", "Train", "Compete", "More"]
    (label,) = re.findall(r"aria-current.*?</svg>(\w+)", bar, re.S)
    assert response.status_code == 200, path
    return label


@pytest.mark.parametrize(
    ("who", "offered", "withheld"),
    [
        (None, "account_login account_signup", "account_settings admin:index"),
        ({}, "account_settings account_logout", "account_login admin:index"),
        ({"is_staff": True}, "admin:index", "admin:puzzles_sitedetails_changelist"),
        ({"is_staff": True, "is_superuser": True}, "admin:puzzles_sitedetails_changelist", ""),
    ],
)
def test_every_feature_is_two_taps_from_today(client, who, offered, withheld):
    make_daily()
    if who is not None:
        client.force_login(make_player(**who))
    first = ways_from(client, "/")
    reached = first.union(*(ways_from(client, path) for path in first))
    routes = {resolve(urlsplit(path).path).view_name for path in reached}
    assert {*FEATURES.split(), *offered.split()} <= routes
    assert not routes & {*withheld.split()}
    # These have no page of their own: each starts from a control on another.
    assert 'aria-label="Practise: ' in client.get(reverse("train")).text
    assert 'name="kind" value="challenge"' in client.get(reverse("races")).text


def test_every_page_marks_its_place(client):
    ada, yesterday = make_player(), make_daily(days_ago(1))
    first, pack, race = play(ada, make_daily()), make_pack(1), make_race(ada)
    client.force_login(ada)
    pages = {
        "Today": ["/", yesterday.get_absolute_url()],
        "Train": [
            *["/train/", "/train/board/", "/rush/", "/packs/", "/practice/"],
            *["/learn/", "/learn/crosses/"],
            pack.get_absolute_url(),
        ],
        "Compete": [
            *["/races/", race.get_absolute_url(), "/division/"],
            *["/compete/", "/leaderboards/", "/leaderboards/week/", "/leagues/"],
            make_league(ada).get_absolute_url(),
            reverse("watch", args=[first.pk]),
        ],
        "More": [
            *["/more/", "/me/", "/archive/", "/lab/", "/lab/sent/"],
            *["/rules/", "/accounts/", "/about/"],
        ],
    }
    for place, paths in pages.items():
        assert {path: marked_place(client, path) for path in paths} == dict.fromkeys(paths, place)


def test_an_attempt_of_each_kind_marks_the_place_that_it_came_from(client, clock):
    ada, daily, pack = make_player(is_staff=True), make_daily(), make_pack(1)
    rush = starting.start(ada, NOON).boards.get(number=1).attempt
    places = {
        play(ada, daily): "Today",
        attempts.start_replay(ada, daily, NOON): "Today",
        attempts.start(ada, make_puzzle(), Attempt.Kind.PRACTICE, NOON): "Train",
        attempts.start(ada, make_puzzle(), Attempt.Kind.RATED, NOON): "Train",
        attempts.give_up(ada, rush.pk, NOON): "Train",
        playing.start(ada, pack, playing.puzzle_at(pack, 1), NOON): "Train",
        attempts.start(ada, make_puzzle(), Attempt.Kind.TEST, NOON): "More",
        attempts.start(ada, make_puzzle(), Attempt.Kind.PACK_TEST, NOON): "More",
        attempts.start(ada, make_puzzle(), Attempt.Kind.HOMEWORK, NOON): "Compete",
    }
    assert {attempt.kind for attempt in places} == {*Attempt.Kind}
    client.force_login(ada)
    for attempt, place in places.items():
        assert marked_place(client, attempt.get_absolute_url()) == place, attempt.kind

    race = make_race(ada)
    (racer,) = seat_guests(race, "Otter")
    hosting.start(ada, race, NOON)
    raced = attempts.give_up(racer, current_attempt(racer, race, GO).pk, GO)
    hosting.end(ada, race, GO)
    clock.move_to(GO + timedelta(minutes=1))
    client.logout()
    session = client.session
    session["guest_id"] = racer.pk
    session.save()
    assert client.get(raced.get_absolute_url()).status_code == 200
    assert marked_place(client, raced.get_absolute_url()) == "Compete"


def test_compete_shows_where_a_player_stands_and_keeps_an_anonymous_name(client):
    daily, ada = make_daily(), make_player()
    play(make_player("hidden-heron", stays_anonymous=True), daily)
    play(ada, daily, over_par=1)
    league = make_league(ada)
    client.force_login(ada)
    page = client.get("/compete/")
    assert "<h3>2nd</h3>" in page.text
    assert [(count, own.rank) for _, _, count, own in page.context["standings"][:3]] == [(2, 2)] * 3
    assert league.get_absolute_url() in page.text
    assert "hidden-heron" not in page.text
    assert "Play today" not in page.text


def test_compete_has_the_division_then_own_groups_then_the_races_that_are_open(client, clock):
    ada = make_player()
    league, lobby, ended = make_league(ada), make_race(ada), make_race(ada)
    forgotten = make_race(ada, now=NOON - timedelta(days=2))
    hosting.end(ada, ended, NOON)
    client.force_login(ada)
    page = client.get("/compete/").text
    parts = ['id="division"', league.get_absolute_url(), lobby.code, 'id="todays-table"']
    assert sorted(parts, key=page.index) == parts
    assert ended.code not in page
    assert forgotten.code not in page


def test_compete_and_more_make_no_guest_and_need_no_puzzle(client):
    assert [client.get(path).status_code for path in ("/compete/", "/more/")] == [200, 200]
    assert not Player.objects.exists()
