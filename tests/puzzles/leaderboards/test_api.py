from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.standings import ranking, voiding
from tests.api_client import Api, assert_error
from tests.factories import (
    NOON,
    TODAY,
    at,
    days_ago,
    make_daily,
    make_player,
    play,
    winning_presses,
)
from tests.standings import crowd, make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")

DAY_TABLE = f"daily/{TODAY}/leaderboard/"
PERIOD_TABLES = ["standings/week/", "standings/month/", "standings/all/"]
TABLES = [DAY_TABLE, *PERIOD_TABLES, "standings/streaks/"]


def streaks(api):
    me = api.get("me/").json()
    return me["streak"], me["best_streak"]


def column(answer, name):
    return [row[name] for row in answer.json()["results"]]


def test_an_abandoned_day_ends_a_streak_and_leaves_the_best(clock):
    ada = make_player()
    monday, tuesday, wednesday = (make_daily(days_ago(ago)) for ago in (2, 1, 0))
    play(ada, monday)
    play(ada, tuesday)
    attempts.start_daily(ada, wednesday, NOON)
    api = Api(ada)
    assert streaks(api) == (2, 2)

    thursday = make_daily(days_ago(-1))
    clock.move_to(at(thursday.date, hour=0, minute=59))
    assert streaks(api) == (2, 2)
    assert column(api.get("standings/streaks/"), "streak") == [2]
    clock.move_to(at(thursday.date, hour=1))
    assert streaks(api) == (0, 2)
    assert column(api.get("standings/streaks/"), "streak") == []

    api.press(api.start(thursday), winning_presses(thursday.puzzle))
    assert streaks(api) == (1, 2)


def test_equal_scores_share_a_rank_in_every_table_and_profile():
    players = crowd(make_daily(par=8), 0, 2, 2, 2, 4)
    api = Api()

    assert column(api.get(DAY_TABLE), "score") == [8, 10, 10, 10, 12]
    for table in (DAY_TABLE, *PERIOD_TABLES):
        assert column(api.get(table), "rank") == [1, 2, 2, 2, 5]
    assert column(api.get("standings/week/"), "points") == [100, 80, 80, 80, 67]
    histories = [api.get(f"players/{player.pk}/history/") for player in players]
    assert [column(history, "rank") for history in histories] == [[1], [2], [2], [2], [5]]
    assert ranking.shared_ranks([8, 10, 10, 10, 12]) == [1, 2, 2, 2, 5]


def test_a_shared_rank_carries_over_a_page_and_the_caller_is_always_shown():
    players = crowd(make_daily(), *[0] * 48, 2, 2, 2, 4)
    api = Api(players[-1])
    for table in (DAY_TABLE, *PERIOD_TABLES):
        first = api.get(table)
        second = api.client.get(first.json()["next"])

        assert column(first, "rank") + column(second, "rank") == [1] * 48 + [49] * 3 + [52]
        assert column(first, "player") + column(second, "player") == [*map(str, players)]
        assert first.json()["count"] == first.json()["me"]["rank"] == 52
        assert second.json()["next"] is None
        assert column(api.get(table, page=1_000_000), "rank") == []


def test_a_voided_day_leaves_every_table_and_breaks_no_streak(client):
    ada, absent = make_player(), make_player("absent")
    monday, tuesday, wednesday = (make_daily(days_ago(ago)) for ago in (2, 1, 0))
    for daily in (monday, tuesday, wednesday):
        play(ada, daily)
    for daily in (monday, wednesday):
        play(absent, daily)
    api = Api(ada)

    voiding.void(tuesday, "The board was shown early.", NOON)

    day = api.get(f"daily/{tuesday.date}/leaderboard/").json()
    assert (day["count"], day["me"], day["results"], day["histogram"]) == (0, None, [], [])
    assert day["void_notice"] == "The board was shown early."
    for table in PERIOD_TABLES:
        assert column(api.get(table), "points") == [200, 200]
    assert column(api.get("standings/streaks/"), "streak") == [2, 2]
    assert api.get("me/").json()["played"] == 2
    for page in (tuesday.date, "week", "month", "all", "streaks"):
        assert "The board was shown early." in client.get(f"/leaderboards/{page}/").text
    assert "The board was shown early." in api.client.get("/me/").text

    voiding.restore(tuesday)

    assert column(api.get("standings/week/"), "points") == [300, 200]
    assert column(api.get("standings/streaks/"), "streak") == [3, 1]


def test_a_week_adds_the_best_five_days_and_a_month_adds_them_all():
    ada, monday = make_player(), date(2027, 1, 25)
    for passed, over in enumerate([5, 0, 0, 15, 0, 1, 0, 0]):
        play(ada, make_daily(monday + timedelta(days=passed)), over)
    api = Api()

    week = api.get("standings/week/", date="2027-01-31")
    assert (week.json()["first"], week.json()["last"]) == ("2027-01-25", "2027-01-31")
    assert (column(week, "points"), column(week, "days")) == ([483], [7])
    assert column(api.get("standings/month/", date="2027-01-01"), "points") == [558]
    assert column(api.get("standings/month/"), "points") == [100]
    assert column(api.get("standings/all/"), "points") == [658]


def test_a_guest_sees_the_ranks_that_they_would_hold_and_is_on_no_table():
    daily = make_daily()
    crowd(daily, 0, 3)
    guest = Api()
    guest.press(guest.start(daily), winning_presses(daily.puzzle, 1))

    for table, rank in zip(TABLES, [2, 2, 2, 2, 1], strict=True):
        answer = guest.get(table).json()
        assert (answer["count"], answer["me"]["rank"], answer["me"]["ranked"]) == (2, rank, False)


def test_solves_are_offered_once_the_caller_has_finished_or_the_day_has_closed(clock):
    daily = make_daily()
    (rival,) = crowd(daily, 0)
    solve = str(rival.attempts.get().pk)
    paths = [f"/api/v1/{DAY_TABLE}", f"/api/v1/players/{rival.pk}/history/"]
    paths += [f"/leaderboards/{TODAY}/", f"/players/{rival.pk}/"]

    def offered(api):
        return {solve in api.client.get(path).text for path in paths}

    ada = Api(make_player())
    attempt = ada.start(daily)
    assert offered(ada) == offered(Api()) == {False}
    ada.press(attempt, winning_presses(daily.puzzle))
    assert (offered(ada), offered(Api())) == ({True}, {False})
    clock.move_to(at(days_ago(-1), hour=1))
    assert offered(Api()) == {True}


@pytest.mark.parametrize("table", PERIOD_TABLES)
def test_odd_dates_and_pages(table):
    api = Api()
    assert api.get(table, date="0001-01-01").json()["results"] == []
    for future in (days_ago(-1), "9999-12-31"):
        assert_error(api.get(table, date=future), 404, "not_found")
    for query in ({"date": "2027-02-30"}, {"date": "\0"}, {"page": 0}, {"page": 10**30}):
        assert_error(api.get(table, **query), 400, "invalid")


def test_no_list_makes_more_queries_for_more_rows():
    dailies = [make_daily(days_ago(ago)) for ago in range(5, -1, -1)]
    viewer, rival = make_moderator(), make_player("rival")
    api = Api(viewer)
    paths = [f"/api/v1/{table}" for table in TABLES]
    paths += [f"/leaderboards/{tab}" for tab in ("", "week/", "month/", "all/", "streaks/")]
    paths += ["/me/", "/api/v1/me/", "/api/v1/me/history/"]
    paths += [f"/players/{rival.pk}/", f"/api/v1/players/{rival.pk}/history/"]
    paths += [f"/api/v1/moderation/{name}/" for name in ("players", "results", "fast-solves")]
    paths += ["/admin/players/player/", "/admin/puzzles/attempt/"]

    def queries():
        counts = {}
        for path in paths:
            with CaptureQueriesContext(connection) as captured:
                assert api.client.get(path).status_code == 200
            counts[path] = len(captured)
        return counts

    for player in (viewer, rival):
        play(player, dailies[-1], seconds=1)
    few = queries()
    for index in range(8):
        make_player(f"player{index}")
    for index, player in enumerate(Player.objects.all()):
        for daily in dailies:
            if not attempts.first_attempt(player, daily):
                play(player, daily, index % 3, seconds=1)
    assert queries() == few
