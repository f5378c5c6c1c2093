"""A placing says when it is shared, and a solve says when it was helped."""

import re

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags

from puzzles.models import Attempt
from puzzles.standings.day_table import DayTable
from tests.api_client import Api
from tests.factories import NOON, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")


def text(browser, path):
    return " ".join(strip_tags(browser.client.get(path).text).split())


def players_on(daily, *over_pars):
    players = [make_player(f"player {number:02}") for number in range(len(over_pars))]
    for player, over_par in zip(players, over_pars, strict=True):
        play(player, daily, over_par)
    return players


def test_every_placing_says_joint_when_it_is():
    alone, tied, other = players_on(make_daily(), 0, 1, 1)
    make_league(alone, tied, other)
    for path in ("/leaderboards/", "/leaderboards/week/", "/leaderboards/all/", "/leagues/"):
        assert "Joint 2nd" in text(Api(tied), path), path
        assert "Joint" not in text(Api(alone), path), path
    assert "Joint 1st" in text(Api(alone), "/leaderboards/streaks/")
    # The week, the month, all time and the day.
    assert text(Api(tied), "/me/").count("Joint 2nd") == 4
    assert "Joint" not in text(Api(alone), "/me/")


def test_a_guest_would_be_joint_with_one_other():
    daily, guest = make_daily(), Api()
    players_on(daily, 0)
    guest.press(guest.start(daily), daily.puzzle.solution)
    for table in ("", "week/", "streaks/"):
        assert "Joint 1st" in text(guest, f"/leaderboards/{table}")


@pytest.mark.parametrize(("tied", "viewer", "listed", "more"), [(7, 0, 7, 0), (13, 12, 11, 2)])
def test_a_leagues_leaders_cut_no_tie_silently(tied, viewer, listed, more):
    players = players_on(make_daily(), *[0] * tied, 1)
    page = Api(players[viewer]).client.get(make_league(*players).get_absolute_url())
    assert len(page.context["leaders"]) == listed
    assert re.findall(r"(\d+) more players are joint 1st", page.text) == [str(more)] * bool(more)


@pytest.mark.parametrize(("limit", "said"), [(2, True), (4, False)])
def test_the_top_of_a_days_table_cuts_no_tie_silently(limit, said):
    daily = make_daily()
    players_on(daily, 0, 1, 1, 1, 2)
    table = DayTable.of(daily)
    context = Context({"table": table, "rows": table.rows(limit=limit), "me": None})
    html = Template('{% include "partials/day_rows.html" %}').render(context)
    assert ("2 more players are joint 2nd." in html) == ("joint" in html) == said


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({}, None),
        ({"assisted": True}, "with help"),
        ({"struck_at": NOON}, "removed by a moderator"),
    ],
)
def test_only_a_clean_solve_at_par_is_gold(fields, word):
    (player,) = players_on(make_daily(), 0)
    Attempt.objects.update(ranked=not fields, **fields)
    page = Api(player).client.get("/me/").text
    assert ("on-par" in page) == ("at-par" in page) == (word is None)
    assert ("This leaves out solves with help" in page) == (word is not None)
    assert re.findall(r">, (with help|removed by a moderator)<", page) == [word] * bool(word)
