import csv
import io
from datetime import date

import pytest

from puzzles.leagues import memberships, seasons, tables, weekdays
from tests.api_client import Api, assert_error
from tests.factories import at, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")


def feb(day):
    """The 1st is a Monday."""
    return date(2027, 2, day)


def test_a_switch_waits_for_the_next_season_and_no_other_ever_changes(clock):
    ada, bob = make_player("ada"), make_player("bob")
    league = make_league(ada, bob)
    owner, home = Api(ada), f"leagues/{league.pk}/"

    def play_a_week(friday):
        """Ada wins the Friday, and Bob, who plays on Saturday too, the whole week."""
        daily = make_daily(feb(friday))
        play(ada, daily)
        play(bob, daily, over_par=1)
        play(bob, make_daily(feb(friday + 1)))
        clock.move_to(at(feb(friday + 1), 13))

    def switch(value):
        answer = owner.post(f"{home}weekdays/", {"weekdays_only": value}).json()
        return answer["weekdays_only"], answer["weekdays_only_next_season"]

    def own_place():
        (summary,) = owner.get("leagues/").json()
        return summary["rank"], summary["points"]

    play_a_week(5)
    assert [switch(value) for value in (True, False, True)] == [
        (False, True),
        (False, False),
        (False, True),
    ]
    assert own_place() == (2, 100)
    assert "From Monday 8 February, only weekdays" in owner.client.get(f"/{home}").text
    play_a_week(12)
    assert (switch(False), own_place()) == ((True, False), (1, 100))
    saturday = owner.get(f"{home}today/").json()
    assert (saturday["counts"], saturday["results"][0]["points"]) == (False, 0)
    assert "earns no points here" in owner.client.get(f"/{home}").text
    play_a_week(19)
    # The last season is in its hour of grace.
    clock.move_to(at(feb(22), 0, 30))
    switch(True)

    clock.move_to(at(feb(23)))
    won = owner.get(f"{home}winners/").json()["results"]
    expected = [("bob", 183), ("ada", 100), ("bob", 183)]
    assert [(each["winners"][0]["player"], each["points"]) for each in won] == expected
    for outcome, (winner, points) in zip(won, expected, strict=True):
        path = f"{home}seasons/{outcome['first']}/"
        table = owner.get(path).json()
        header, top, _ = csv.reader(io.StringIO(owner.get(f"{path}csv/").text))
        assert top[:3] == ["1", winner, str(points)]
        assert (table["winners"], table["results"][0]["points"]) == (outcome["winners"], points)
        assert header[3:] == [day["date"] for day in table["days"]]
        assert len(table["days"]) == (5 if table["weekdays_only"] else 7)
        assert f"1. {winner} · {points} points" in table["text"]
        page = owner.client.get(f"/{path}").text
        assert f"Won by <bdi>{winner}</bdi>" in page
        assert ("Only weekdays count." in page) == (winner == "ada")


def test_leagues_that_count_differently_each_agree_with_their_own_grid():
    players = [make_player(name) for name in "abc"]
    for season in ("week", "month"):
        for weekdays_only in (False, True):
            owner = memberships.create(
                players[0],
                f"{season} {weekdays_only}",
                season,
                at(feb(1)),
                weekdays_only=weekdays_only,
            )
            for player in players[1:]:
                memberships.join(player, owner.league.invite_code, at(feb(1)))
    for day in range(5, 15):
        daily = make_daily(feb(day))
        for number, player in enumerate(players):
            play(player, daily, over_par=(day + number) % 3)
    now, totals = at(feb(14), 13), set()
    for summary in seasons.summaries(players[0], now):
        rows = tables.season_table(summary.membership.league, None, now).rows
        assert summary.points_by_member == {row.player.pk: row.points for row in rows}
        totals.add(summary.points)
    assert len(totals) == 4


def test_a_new_league_can_count_weekdays_from_the_start_and_a_flag_is_a_flag():
    owner = Api(make_player())
    league = owner.post(
        "leagues/", {"name": "Office", "season": "month", "weekdays_only": True}
    ).json()
    assert len(owner.get(f"leagues/{league['id']}/season/").json()["days"]) == 20
    assert_error(
        owner.post(f"leagues/{league['id']}/weekdays/", {"weekdays_only": "no"}), 400, "invalid"
    )


def test_a_month_with_no_puzzle_has_no_winner():
    ada = make_player()
    league = make_league(ada, season="month")
    weekdays.choose(ada, league.pk, at(feb(3)), weekdays_only=True)
    league.refresh_from_db()
    april = at(date(2027, 4, 2))
    outcomes = seasons.outcomes(league, seasons.finished(league, april), april)
    assert [outcome.winners for outcome in outcomes] == [[], []]
