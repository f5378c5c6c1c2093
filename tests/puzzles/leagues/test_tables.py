import csv
import io
import re
from datetime import date
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.leagues import memberships
from puzzles.play import attempts, hints
from puzzles.standings import voiding
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("db", "clock")

MONDAY, TUESDAY = days_ago(2), days_ago(1)
LAST_MONDAY, LAST_SUNDAY = days_ago(9), days_ago(3)


def read(player, league, path):
    return Api(player).get(f"leagues/{league.pk}/{path}/").json()


def columns(table, *names):
    return [tuple(row[name] for name in names) for row in table["results"]]


def test_equal_scores_share_a_rank_and_are_listed_fastest_first():
    daily = make_daily(par=8)
    players = [make_player(name) for name in "abcde"]
    league = make_league(*players)
    play(make_player("outsider"), daily, seconds=5)
    for player, over_par, seconds in zip(
        players, (4, 2, 2, 2, 0), (9, 30, 10, 20, 99), strict=True
    ):
        play(player, daily, over_par, seconds=seconds)

    assert columns(read(players[0], league, "today"), "rank", "player", "score") == [
        (1, "e", 8),
        (2, "c", 10),
        (2, "d", 10),
        (2, "b", 10),
        (5, "a", 12),
    ]
    season = read(players[0], league, "season")
    assert columns(season, "rank", "points") == [(1, 100), (2, 80), (2, 80), (2, 80), (5, 67)]
    assert [Api(each).get("leagues/").json()[0]["rank"] for each in players] == [5, 2, 2, 2, 1]


def test_today_says_why_a_member_has_no_rank():
    daily = make_daily()
    names = ("absent", "busy", "quitter", "helped", "hidden", "solver")
    absent, busy, quitter, helped, hidden, solver = (
        make_player(name, is_hidden=name == "hidden") for name in names
    )
    league = make_league(absent, busy, quitter, helped, hidden, solver)
    attempts.start_daily(busy, daily, NOON)
    attempts.give_up(quitter, attempts.start_daily(quitter, daily, NOON).pk, NOON)
    hints.record_hint(helped, attempts.start_daily(helped, daily, NOON).pk, NOON)
    for player in (helped, hidden, solver):
        play(player, daily)
    assert columns(read(absent, league, "today"), "player", "status", "rank", "score") == [
        ("solver", "ranked", 1, 5),
        ("helped", "assisted", None, None),
        ("hidden", "unranked", None, None),
        ("quitter", "given_up", None, None),
        ("busy", "playing", None, None),
        ("absent", "not_played", None, None),
    ]


def test_a_rivals_solve_is_offered_only_once_your_own_has_ended():
    daily, ada, bob = make_daily(), make_player("ada"), make_player("bob")
    league = make_league(ada, bob)
    solve = str(play(bob, daily).pk)
    assert solve not in Api(ada).client.get(league.get_absolute_url()).text
    play(ada, daily)
    assert solve in Api(ada).client.get(league.get_absolute_url()).text


def test_a_voided_day_drops_out_and_a_notice_says_why():
    ada, bob = make_player("ada"), make_player("bob")
    league = make_league(ada, bob, now=at(MONDAY))
    monday, tuesday = make_daily(MONDAY), make_daily(TUESDAY)
    make_daily()
    play(ada, monday, over_par=5)
    play(ada, tuesday)
    play(bob, monday)
    voiding.void(tuesday, "The board leaked.", NOON)

    season = read(ada, league, "season")
    assert columns(season, "player", "points") == [("bob", 100), ("ada", 50)]
    assert [day["void_notice"] for day in season["days"][:3]] == [None, "The board leaked.", None]
    assert columns(read(ada, league, f"days/{TUESDAY}"), "rank") == [(None,), (None,)]
    for page in ("", "season/", f"days/{TUESDAY}/"):
        assert "The board leaked." in Api(ada).client.get(f"/leagues/{league.pk}/{page}").text

    voiding.restore(tuesday)
    assert columns(read(ada, league, "season"), "player", "points") == [("ada", 150), ("bob", 100)]


@pytest.mark.parametrize(("season", "total", "dropped"), [("week", 483, [1]), ("month", 533, [])])
def test_a_week_counts_five_days_and_a_month_all(season, total, dropped):
    ada = make_player()
    league = make_league(ada, season=season, now=at(LAST_MONDAY))
    for ago, over_par in zip(range(9, 3, -1), (0, 5, 0, 1, 0, 0), strict=True):
        play(ada, make_daily(days_ago(ago)), over_par)
    (row,) = read(ada, league, f"seasons/{LAST_MONDAY}")["results"]
    played = [day for day in row["days"] if day]
    assert row["points"] == total
    assert [place for place, day in enumerate(played) if not day["counted"]] == dropped

    page = Api(ada).client.get(f"/leagues/{league.pk}/seasons/{LAST_MONDAY}/").text
    cells = re.findall(r'<td class="day">(.*?)</td>', page)
    par, struck = "<mark>100</mark>", '<s>50</s><span class="visually-hidden"> (not counted)</span>'
    assert [cell for cell in cells if cell] == [
        par,
        struck if dropped else "50",
        par,
        "83",
        par,
        par,
    ]
    assert [bool(cell) for cell in cells] == [bool(day) for day in row["days"]]


def test_joining_leaving_and_removal_do_not_rewrite_a_finished_season():
    ada, bob, cy, ace = (make_player(name) for name in ("ada", "bob", "cy", "ace"))
    league = make_league(ada, bob, cy, now=at(LAST_MONDAY))
    for daily in (make_daily(LAST_SUNDAY), make_daily(MONDAY)):
        for over_par, player in enumerate((ace, bob, cy, ada)):
            play(player, daily, over_par)
    before = read(ada, league, f"seasons/{LAST_SUNDAY}")

    memberships.join(ace, league.invite_code, NOON)
    memberships.leave(bob, league.pk, NOON)
    memberships.remove(ada, league.pk, cy.pk, NOON)

    assert read(ada, league, f"seasons/{LAST_SUNDAY}") == before
    assert columns(before, "player") == [("bob",), ("cy",), ("ada",)]
    winner = {"player_id": bob.pk, "player": "bob"}
    assert columns(read(ada, league, "winners"), "winners", "points") == [([winner], 83)]
    assert columns(read(ada, league, "season"), "player") == [("ace",), ("ada",)]


def test_the_roster_closes_at_the_sites_midnight_and_results_an_hour_later(clock, settings):
    settings.TIME_ZONE = "America/New_York"
    ada, early, late = (make_player(name) for name in ("ada", "early", "late"))
    league = make_league(ada, now=at(LAST_MONDAY))
    sunday = make_daily(LAST_SUNDAY)
    play(late, sunday)
    memberships.join(early, league.invite_code, at(MONDAY, 4, 59))
    memberships.join(late, league.invite_code, at(MONDAY, 5))
    play(early, sunday, over_par=1, started=at(MONDAY, 4, 58), seconds=600)

    clock.move_to(at(MONDAY, 5, 59))
    assert read(ada, league, "winners")["results"] == []
    clock.move_to(at(MONDAY, 6))
    winner = {"player_id": early.pk, "player": "early"}
    assert columns(read(ada, league, "winners"), "winners") == [([winner],)]


def test_past_winners_are_paged_newest_first():
    ada = make_player()
    league = make_league(ada, season="month", now=at(date(2025, 12, 31)))
    newest = read(ada, league, "winners")
    assert (newest["count"], newest["results"][0]["first"]) == (14, "2027-01-01")
    oldest = Api(ada).client.get(newest["next"]).json()
    assert columns(oldest, "first", "winners") == [("2026-01-01", []), ("2025-12-01", [])]
    assert oldest["next"] is None


@pytest.mark.parametrize("day", [date.min, LAST_SUNDAY, days_ago(-5), date.max])
def test_there_is_no_season_before_the_league_or_in_the_future(day):
    ada = make_player()
    league = make_league(ada)
    for path in (f"seasons/{day}/", f"seasons/{day}/csv/", f"days/{day}/"):
        assert_error(Api(ada).get(f"leagues/{league.pk}/{path}"), 404, "not_found")


def test_a_season_tells_nothing_of_a_future_daily():
    ada = make_player()
    league = make_league(ada)
    tomorrow = make_daily(days_ago(-1), published=False).date
    nothing = {"date": str(tomorrow), "number": None, "par": None, "void_notice": None}
    assert read(ada, league, "season")["days"][3] == nothing
    assert_error(Api(ada).get(f"leagues/{league.pk}/days/{tomorrow}/"), 404, "not_found")


@pytest.mark.parametrize("root", ["", "/api/v1"])
def test_the_csv_keeps_names_as_text(root):
    formula, zoe = make_player("-2-3"), make_player("Zoë 李")
    league = make_league(formula, zoe, name='=Café "A/B"; x')
    play(formula, make_daily(), over_par=5)
    response = Api(zoe).client.get(
        f"{root}/leagues/{league.pk}/seasons/{TODAY}/csv/", headers={"Accept": "text/csv"}
    )
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["rank", "player", "points", *(f"2027-02-0{day}" for day in range(1, 8))],
        ["1", "'-2-3", "50", "", "", "50", "", "", "", ""],
        ["", "Zoë 李", "0", "", "", "", "", "", "", ""],
    ]
    filename = quote("2027-02-01 =Café _A_B_; x.csv")
    assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{filename}"


def test_every_list_takes_as_many_queries_when_large_as_when_small():
    dailies = [make_daily(days_ago(ago)) for ago in (24, 17, 10, 3, 2, 1, 0)]
    ada = make_player()
    small = make_league(ada, now=at(LAST_SUNDAY))
    for daily in dailies:
        play(ada, daily)
    browser = Api(ada)

    def query_counts(league):
        home = f"/leagues/{league.pk}/"
        season = f"seasons/{LAST_SUNDAY}/"
        tails = ("", "season/", season, f"{season}csv/", f"days/{TUESDAY}/", "winners/")
        paths = ["/leagues/", *(home + tail for tail in tails)]
        paths += [*(f"/api/v1{path}" for path in paths), f"/api/v1{home}today/", f"{home}members/"]
        paths += [f"{home}training/"]
        counts = []
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert browser.client.get(path).status_code == 200
            counts.append(len(queries))
        return counts

    few = query_counts(small)
    crowd = [make_player(f"player {number}") for number in range(8)]
    for player in crowd:
        make_league(player, ada)
        for daily in dailies:
            play(player, daily, over_par=player.pk % 3)
    assert query_counts(make_league(ada, *crowd, now=at(days_ago(24)))) == few
