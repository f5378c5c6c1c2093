import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.leagues import memberships
from puzzles.races import hosting, joining
from tests.api_client import Api
from tests.factories import NOON, make_daily, make_player
from tests.league_factories import make_league
from tests.race_factories import after, make_race, play_boards

pytestmark = pytest.mark.usefixtures("db", "clock")


def listed(page, list_id):
    found = re.search(f'id="{list_id}".*?</ul>', page.text, re.DOTALL)
    return re.findall(r"<h3>.*?<bdi>(.*?)</bdi>", found[0]) if found else []


def test_a_race_is_listed_as_open_and_then_as_past_with_its_winner(clock):
    make_daily()
    ada, bob = make_player("ada"), make_player("bob")
    league, browser = make_league(ada, bob), Api(ada)
    home = league.get_absolute_url()
    make_race(ada, name="Not the league's")
    make_race(bob, seconds=None, name="<i>Any time", league=league)
    race = make_race(bob, name="Friday", league=league)
    for path in (home, f"{home}races/"):
        assert listed(browser.client.get(path), "open-races") == ["Friday", "&lt;i&gt;Any time"]

    joining.join(ada, race, "Otter", NOON)
    hosting.start(bob, race, NOON)
    play_boards(ada, race, after(1), 0)

    def newest():
        found = browser.get(f"leagues/{league.pk}/races/").json()["results"][0]
        return found["name"], found["state"], found["players"], found["winners"]

    clock.move_to(after(2))
    assert newest() == ("Friday", "playing", 1, [])
    clock.move_to(after(123))
    assert newest() == ("Friday", "ended", 1, ["Otter"])
    page = browser.client.get(f"{home}races/")
    assert (listed(page, "open-races"), listed(page, "past-races")) == (
        ["&lt;i&gt;Any time"],
        ["Friday"],
    )
    assert "Won by <strong><bdi>Otter" in page.text
    clock.shift(timedelta(days=31))
    assert len(listed(browser.client.get(f"{home}races/"), "past-races")) == 2


def test_more_races_cost_no_more_queries_and_the_front_page_shows_three():
    make_daily()
    ada = make_player("ada")
    league, browser = make_league(ada), Api(ada)
    home, counts = league.get_absolute_url(), []
    browser.client.get(home)
    for _ in range(4):
        make_race(ada, boards=1, league=league)
        hosting.end(ada, make_race(ada, boards=1, league=league), NOON)
        with CaptureQueriesContext(connection) as queries:
            front, tab = (browser.client.get(path) for path in (home, f"{home}races/"))
        counts.append(len(queries))
    assert len(set(counts)) == 1
    assert [len(listed(page, "open-races")) for page in (front, tab)] == [3, 4]
    assert "See all the open races" in front.text


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_host_who_is_no_longer_in_the_league_is_told_why_there_is_no_rematch(is_deleted):
    ada, bob = make_player("ada"), make_player("bob")
    league = make_league(ada, bob)
    race = make_race(bob, league=league)
    hosting.end(bob, race, NOON)
    if is_deleted:
        memberships.delete(ada, league.pk)
    else:
        memberships.leave(bob, league.pk, NOON)
    answer = Api(bob).post(f"races/{race.code}/rematch/")
    assert (answer.status_code, "no longer in" in answer.text) == (404, True)
