"""The lists' shortcuts give what a plain query would, and read no whole table."""

import re
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.models import Attempt
from puzzles.moderation import finding, verdicts
from puzzles.moderation.admin import attempt_list
from puzzles.moderation.admin.attempts import AttemptAdmin
from puzzles.players.models import Player
from puzzles.standings import voiding
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, play
from tests.standings import make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")

RESULTS = "/admin/puzzles/attempt/"


@pytest.fixture
def players(client):
    moderator = make_moderator()
    client.force_login(moderator)
    voided, past, today = (make_daily(days_ago(count)) for count in (9, 5, 0))
    players = [*map(make_player, ("ada", "bob", "cy")), Player.objects.create_guest()]
    results = [play(player, daily) for daily in (voided, today) for player in players]
    play(players[0], past, started=NOON)
    voiding.void(voided, "It leaked", NOON)
    verdicts.strike(moderator, [results[4].pk], "Copied", NOON)
    verdicts.hide(moderator, [players[1].pk], "A bot")
    return players


def test_solves_and_their_count_match_a_plain_query(players):
    days = (None, TODAY, days_ago(5), days_ago(9), days_ago(1))
    for day, player_id, struck in product(days, (None, players[0].pk), (None, True, False)):
        plain = [
            one
            for one in verdicts.strikable().order_by("-ended_at", "pk")
            if day in (None, one.daily.date)
            and player_id in (None, one.player_id)
            and struck in (None, bool(one.struck_at))
        ]
        found, count = finding.solves(day=day, player_id=player_id, struck=struck)
        assert (list(found), count) == (plain, len(plain))
    assert finding.solves(day=None, player_id=None)[1] == 7


def test_the_admins_filters_and_pages(client, players, monkeypatch):
    def listed(**query):
        return client.get(RESULTS, query).context["cl"].result_list

    assert len(listed(daily__date__gte=TODAY)) == 3
    assert len(listed(daily__date__gte=days_ago(5), daily__date__lt=TODAY)) == 1
    by_name = list(listed(q="A"))
    monkeypatch.setattr(finding, "FEW_PLAYERS", 0)
    assert list(listed(q="A")) == by_name == list(listed(player=players[0].pk))

    monkeypatch.setattr(AttemptAdmin, "list_per_page", 2)
    monkeypatch.setattr(attempt_list, "PAGES_AHEAD", 2)
    assert "4 attempts or more" in client.get(RESULTS).text
    assert len({one for page in (1, 2, 3, 4) for one in listed(p=page)}) == 7
    assert list(listed(p=99)) == list(listed(p=4))


def test_sqlite_sorts_or_scans_no_whole_table(client, players):
    if connection.vendor != "sqlite":
        pytest.skip("It reads SQLite's plans.")
    api, table = "/api/v1/moderation/", Attempt._meta.db_table
    for address, index in {
        RESULTS: "first_attempts_by_start",
        f"{RESULTS}?review=fast": "solves_awaiting_review",
        f"{RESULTS}?review=struck": "struck_solves",
        f"{RESULTS}?review=approved": "approved_solves",
        f"{api}results/": "solves_by_end",
        f"{api}results/?date={TODAY}": "solves_by_day",
        f"{api}fast-solves/": "solves_awaiting_review",
    }.items():
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        plans = [
            step[-1]
            for query in list(queries)
            for step in connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        ]
        assert any(index in step for step in plans), address
        assert not any(re.fullmatch(f"SCAN {table}", step) for step in plans), address
