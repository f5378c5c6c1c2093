"""Ties under one rank, the podium, and the viewer's place in a stretch of a table."""

import re
from datetime import timedelta
from itertools import product
from random import Random

import pytest

from puzzles.leaderboards.excerpts import Cut, Excerpt
from puzzles.models.training import PlayerRating
from puzzles.rush import simulated
from puzzles.standings.period_table import PointsRow
from puzzles.standings.ranking import shared_ranks
from tests.api_client import Api
from tests.factories import NOON, make_daily, make_player, play
from tests.league_factories import make_league
from tests.standings import crowd


def column(page):
    """Each row's rank, with * for a medal and ^ if it is folded into the one above."""
    cells = re.findall(r'<td class="rank([^"]*)"([^>]*)><b>(.*?)</b>', page)
    return [rank + "*" * bool(medal) + "^" * ("above" in ties) for ties, medal, rank in cells]


def test_every_table_groups_its_ties_and_marks_its_podium(db, clock):
    players = crowd(make_daily(), 0, 1, 1, 2, 2)
    league = make_league(*players, make_player("idle")).get_absolute_url()
    client, ranks = Api(players[0]).client, ["1*", "2*", "2*^", "4", "4^"]

    for table in ("", "week/", "month/", "all/"):
        assert column(client.get(f"/leaderboards/{table}").text) == ranks
    assert column(client.get("/leaderboards/streaks/").text) == ["1*", *["1*^"] * 4]
    assert column(client.get(league).text) == [*ranks, "–", *ranks]
    assert column(client.get(f"{league}season/").text) == [*ranks, "–"]


def test_a_leagues_ratings_and_rush_group_their_ties(db, clock):
    players = [make_player(name) for name in ("ada", "bob", "cy")]
    for player, rating in zip(players, (1600, 1500, 1500), strict=True):
        PlayerRating.objects.create(
            player=player, rating=rating, deviation=60, volatility=0.06, ease=0, rated_at=NOON
        )
    PlayerRating.objects.update(played=40)
    for player in players[1:]:
        run = simulated.play(player, NOON - timedelta(hours=1), 0.2, Random(1))
        run.score = 7
        run.save()

    page = Api(players[0]).client.get(f"{make_league(*players).get_absolute_url()}training/")

    assert column(page.text) == ["1*", "2*", "2*^", "1*", "1*^"]


def test_a_tie_that_a_page_cuts_is_counted_on_both_sides(db, clock):
    daily, ada = make_daily(), make_player()
    play(ada, daily)
    crowd(daily, *[1] * 52, 2)
    client = Api(ada).client

    for path in ("/leaderboards/", "/leaderboards/week/"):
        first, second = (client.get(path, {"page": number}).text for number in (1, 2))
        assert column(first) == ["1*", "2*", *["2*^"] * 48]
        assert "3 more players are joint 2nd." in first
        assert column(second) == ["1*", "2*", "2*^", "2*^", "54"]
        assert "49 more players are joint 2nd." in second
    assert "4 more players are joint 1st." in client.get("/leaderboards/streaks/").text


def test_any_stretch_of_any_small_table_shows_the_viewer_once_and_accounts_for_its_ties():
    for drops in product((0, 1), repeat=5):
        points = [9 - sum(drops[:index]) for index in range(6)]
        ranks = list(shared_ranks(points))
        table = [PointsRow(rank, "", index, points[index], 1) for index, rank in enumerate(ranks)]
        for start, me in product((0, 2, 4), table):
            rows = table[start : start + 2]
            excerpt = Excerpt.of(rows, me, Cut(start, ranks.count(rows[-1].rank)))
            shown = [row for row in (excerpt.own_above, *excerpt.rows, excerpt.own_below) if row]
            listed = [row.rank for row in shown]
            assert shown.count(me) == 1
            assert listed == sorted(listed)
            cut = {rows[0].rank, rows[-1].rank}
            unseen = sum(row.rank in cut and row not in shown for row in table)
            assert excerpt.tied_before + excerpt.tied_after == unseen


@pytest.mark.parametrize(("rank", "side"), [(1, "own_above"), (2, "own_below")])
def test_a_guest_joins_no_tie(rank, side):
    rows = [PointsRow(1, "", 1, 9, 1), PointsRow(2, "", 2, 8, 1)]
    guest = PointsRow(rank, "", 3, 10 - rank, 1, ranked=False)
    assert Excerpt.of(rows, guest, Cut(0, 4)) == Excerpt(rows, 0, 3, **{side: guest})
