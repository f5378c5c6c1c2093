"""The leagues' cards on the daily's result, and what joining offers."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from puzzles.core import anonymity
from puzzles.leagues import memberships
from puzzles.play import attempts
from tests.api_client import Api
from tests.factories import NOON, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")


def cards(attempt, browser=None):
    page = (browser or Api(attempt.player)).client.get(f"{attempt.get_absolute_url()}result/")
    assert page.status_code == 200
    found = re.search('<section class="league-places".*?</section>', page.text, re.DOTALL)
    return found and " ".join(strip_tags(found[0].replace("<li>", " ")).split())


def test_the_result_gives_the_place_and_who_has_played():
    ada, bob, cy, di = map(make_player, ("ada", "bob", "cy", "di"))
    make_league(ada, bob, cy, di, name="<b>Floor")
    make_league(ada, name="Alone", season="month")
    yesterday, daily = make_daily(days_ago(1)), make_daily()
    play(ada, yesterday, over_par=1)
    play(bob, yesterday)
    play(make_player("outsider"), daily)
    attempts.start_daily(di, daily, NOON)
    gave_up = attempts.give_up(cy, attempts.start_daily(cy, daily, NOON).pk, NOON)
    solved = play(ada, daily)
    assert cards(solved) == (
        "&lt;b&gt;Floor ▲ 1st this week 2 of 4 have played today. cy "
        "Alone 1st this month 1 of 1 has played today."
    )
    assert cards(gave_up) == "&lt;b&gt;Floor No points yet 2 of 4 have played today. ada"
    assert "Floor 2nd this week 3 of 4" in cards(play(bob, daily, over_par=2))


def test_there_is_no_card_without_a_league_or_for_an_earlier_season():
    ada, old = make_player("ada"), make_daily(days_ago(3))
    earlier, today = play(ada, old), play(ada, make_daily())
    assert cards(today) is None
    make_league(ada, now=at(days_ago(3)))
    assert (cards(earlier), bool(cards(today))) == (None, True)


def test_a_weekend_that_does_not_count_says_so(clock):
    ada = make_player("ada")
    memberships.create(ada, "Office", "week", NOON, weekdays_only=True)
    clock.move_to(at(days_ago(-3), 13))
    assert cards(play(ada, make_daily(days_ago(-3)))).endswith("Weekends earn no points here.")


def test_more_leagues_and_members_cost_no_more_queries_or_cards():
    ada, daily = make_player("ada"), make_daily()
    attempt, browser = play(ada, daily), Api(ada)
    crowd = [make_player(f"p{number}") for number in range(8)]
    for player in crowd:
        play(player, daily)
    make_league(ada, name="A")
    memberships.create(ada, "B", "month", NOON, weekdays_only=True)
    cards(attempt, browser)
    with CaptureQueriesContext(connection) as queries:
        cards(attempt, browser)
    few = len(queries)
    for name in "CDEFG":
        make_league(ada, *crowd, name=name)
    with CaptureQueriesContext(connection) as queries:
        text = cards(attempt, browser)
    assert len(queries) == few
    assert len(re.findall("this (week|month)", text)) == 5
    assert text.endswith("2 more See your place in all your leagues")


@pytest.mark.parametrize("by_api", [False, True])
@pytest.mark.parametrize("anonymous", [False, True])
def test_creating_and_joining_offer_anonymity(by_api, anonymous):
    ada, bob = make_player("ada-l"), make_player("bob")

    def send(player, page, route, **fields):
        browser = Api(player)
        if by_api:
            return browser.post(route, {"anonymous": anonymous, **fields})
        assert "the leaderboards are public" in browser.client.get(page).text
        ticked = {"anonymous": "on"} if anonymous else {}
        form = {"csrfmiddlewaretoken": browser.csrf_token, **ticked, **fields}
        return browser.client.post(page, form)

    send(ada, "/leagues/", "leagues/", name="Club", season="week")
    league = ada.memberships.get().league
    route = f"invitations/{league.invite_code}/"
    for invitation in (Api().get(route), Api().client.get(league.get_invitation_url())):
        assert ("ada-l" in invitation.text) != anonymous
    send(bob, league.get_invitation_url(), route)
    members = memberships.members_of(league)
    assert [member.player.stays_anonymous for member in members] == [anonymous] * 2


def test_a_finished_season_links_to_no_anonymous_player_who_has_left():
    ada, bob, day = make_player("ada"), make_player("bob"), days_ago(3)
    league = make_league(ada, bob, now=at(day))
    solve = play(bob, make_daily(day))
    anonymity.choose(bob, anonymous=True)
    links = [reverse("profile", args=[bob.pk]), reverse("watch", args=[solve.pk])]

    def linked():
        tails = (f"seasons/{day}/", f"days/{day}/")
        pages = [Api(ada).client.get(league.get_absolute_url() + tail).text for tail in tails]
        assert all("<bdi>bob</bdi>" in page for page in pages)
        return [link for link in links if link in "".join(pages)]

    assert linked() == links
    memberships.leave(bob, league.pk, NOON)
    assert linked() == []
