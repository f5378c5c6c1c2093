import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from puzzles.core import anonymity
from puzzles.moderation import verdicts
from tests.api_client import Api
from tests.divisions import daily_on, day, people, play_in_order, settle, week_begins
from tests.factories import at, play
from tests.standings import make_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _first_week(db, clock):
    settle(0)


def text(api, path):
    response = api.client.get(path)
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).split())


def result(attempt):
    return text(Api(attempt.player), f"/attempts/{attempt.pk}/result/")


def test_the_api_gives_the_table_once_the_caller_is_seated():
    players = people(3)
    anonymity.choose(players[0], True)
    play_in_order(players[:2], 2)
    api = Api(players[2])
    assert api.get("division/").json() == {
        "state": "unseated",
        "tier": 1,
        "tier_name": "Spark",
        "ends_at": "2027-02-08T01:00:00Z",
        "results": [],
    }
    play(players[2], daily_on(2), 1)
    rows = api.get("division/").json()["results"]
    assert [(row["rank"], row["player"], row["points"], row["zone"]) for row in rows] == [
        (1, "Anonymous", 100, "up"),
        (2, "p01", 83, None),
        (2, "p02", 83, None),
    ]
    assert rows[0]["player_id"] is None
    settle(1)
    assert [Api(each).get("me/").json()["tier"] for each in (*players[:2], None)] == [2, 1, 1]


def test_the_result_says_the_place_who_was_passed_and_what_it_takes():
    *rivals, player = people(5)
    play_in_order(rivals, 1, [0, 1, 2, 3])
    play(rivals[0], daily_on(2))
    anonymity.choose(rivals[1], True)
    play(player, daily_on(1), 5)
    page = result(play(player, daily_on(2), 5))
    assert (
        "2nd of 5 in Spark You passed Anonymous and 2 others. "
        "You need 100 more points to go up to Candle. 5 days left"
    ) in page
    assert "p01" not in page + text(Api(player), "/division/") + text(Api(player), "/compete/")


def test_the_highest_tier_is_told_whom_to_catch():
    leader, player = people(2, tier=6)
    play(leader, daily_on(2))
    assert (
        "Sun is the highest tier, and you are holding on to it. p00 is 17 points ahead of you."
    ) in result(play(player, daily_on(2), 1))


def test_a_guest_is_shown_their_place_and_listed_for_nobody_else():
    (rival,) = people(1)
    play(rival, daily_on(2), 1)
    guest, daily = Api(), daily_on(2)
    attempt_id = guest.press(guest.start(daily), daily.puzzle.solution).json()["id"]
    for path in (f"/attempts/{attempt_id}/result/", "/compete/", "/division/"):
        assert "You would be 1st of 2 in Spark" in text(guest, path)
        assert "Sign up to take this place" in text(guest, path)
    assert guest.get("division/").json()["results"] == []
    assert "1st of 1 in Spark" in text(Api(rival), "/division/")


def test_with_no_worker_the_pages_say_so_and_the_solve_is_kept(clock):
    (player,) = people(1)
    clock.move_to(at(day(9)))
    attempt = play(player, daily_on(9))
    api = Api(player)
    for page in (result(attempt), text(api, "/division/"), text(api, "/compete/")):
        assert "The week is being settled" in page
    assert api.get("division/").json()["state"] == "settling"
    settle(1)
    assert api.get("division/").json()["results"][0]["points"] == 100


def test_in_mondays_first_hour_the_old_week_is_still_shown(clock):
    (player,) = people(1)
    play(player, daily_on(6), 1)
    clock.move_to(at(day(7), 0, 30))
    assert "You get your new group when last week ends" in result(
        play(player, daily_on(7), started=at(day(7), 0, 10))
    )
    page = text(Api(player), "/division/")
    assert "The week ends in 30 minutes" in page
    assert "Monday’s puzzle counts for the new week." in page


def test_how_a_week_ended_is_told_once_even_after_time_away(clock):
    winner, second = people(2)
    play_in_order([winner, second], 2)
    clock.move_to(week_begins(4))
    settle(4)
    api = Api(winner)
    assert "You went up a tier!" in text(api, "/compete/")
    api.client.head("/division/")
    ending = "You went up to Candle! You came 1st of 2, with 100 points."
    assert ending in text(api, "/division/")
    assert "You went up" not in text(api, "/division/") + text(api, "/compete/")
    assert ending in text(api, f"/division/{day(3)}/")
    assert "You had no points that week." in text(api, f"/division/{day(7)}/")
    assert "You stayed in Spark You came 2nd of 2" in text(Api(second), "/division/")
    for no_seat in (day(14), "0001-01-01", "9999-12-31"):
        assert api.client.get(f"/division/{no_seat}/").status_code == 404
    assert "1 Feb 1st of 2 100 Up to Candle" in text(Api(), winner.get_absolute_url())


def test_opting_out_and_back_in():
    (player,) = people(1)
    attempt, api = play(player, daily_on(2)), Api(player)
    assert api.submit("/accounts/divisions/", takes_part="no").status_code == 302
    assert "Divisions are off" in text(api, "/accounts/")
    assert "You have left the divisions." in text(api, "/division/")
    assert "Spark" not in result(attempt) + text(api, "/compete/") + text(api, "/me/")
    assert api.get("account/data/").getvalue().count(b"opted_out") == 1

    assert api.post("account/divisions/", {"takes_part": "perhaps"}).status_code == 400
    answer = api.post("account/divisions/", {"takes_part": True}).json()
    assert (answer["state"], len(answer["results"])) == ("seated", 1)
    assert "Divisions are on" in text(api, "/accounts/")


def test_a_hidden_player_sees_no_table():
    player, _ = players = people(2)
    play_in_order(players, 2)
    verdicts.hide(make_moderator(), [player.pk], "A script.")
    assert "This account cannot take part in divisions." in text(Api(player), "/division/")


def test_queries_do_not_grow_with_the_group():
    player, *others = people(25)
    attempt, api = play(player, daily_on(2)), Api(player)

    def queries():
        with CaptureQueriesContext(connection) as made:
            text(api, "/division/")
            text(api, f"/attempts/{attempt.pk}/result/")
        return len(made)

    queries()
    alone = queries()
    play_in_order(others, 2)
    assert queries() == alone


def test_a_seated_players_solve_costs_the_divisions_one_query():
    (player,) = people(1)
    play(player, daily_on(1))
    daily = daily_on(2)
    with CaptureQueriesContext(connection) as made:
        play(player, daily)
    tables = ("puzzles_seat", "puzzles_division", "puzzles_playertier")
    assert sum(any(table in query["sql"] for table in tables) for query in made) == 1
