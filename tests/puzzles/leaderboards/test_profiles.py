import pytest

from puzzles.moderation import verdicts
from puzzles.play import attempts, hints
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import NOON, at, days_ago, make_daily, make_player, play, winning_presses
from tests.standings import make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada():
    """Oldest first: par, two over, struck, assisted, gave up, late, par, unfinished."""
    ada = make_player(email="ada@example.org")
    dailies = [make_daily(days_ago(ago)) for ago in range(7, -1, -1)]
    play(ada, dailies[0])
    play(ada, dailies[1], 2)
    verdicts.strike(make_moderator(), [play(ada, dailies[2]).pk], "Solved in a second", NOON)
    begun = [attempts.start_daily(ada, dailies[i], at(dailies[i].date)) for i in (3, 4, 7)]
    hints.record_hint(ada, begun[0].pk, begun[0].started_at)
    play(ada, dailies[3])
    attempts.give_up(ada, begun[1].pk, begun[1].started_at)
    play(ada, dailies[5], 1, started=NOON)
    play(ada, dailies[6])
    return ada


def test_a_profile_sums_up_first_attempts(ada):
    expected = {
        "player": "ada",
        "player_id": ada.pk,
        "streak": 1,
        "training": None,
        "best_streak": 4,
        "played": 8,
        "solved": 6,
        "at_par": 2,
        "share_at_par": 2 / 6,
        "histogram": [
            {"over_par": 0, "solves": 2},
            {"over_par": 1, "solves": 1},
            {"over_par": 2, "solves": 1},
        ],
    }
    assert Api().get(f"players/{ada.pk}/").json() == expected
    own = {"guest": False, "hidden_reason": None, "rest_days": 0, "tier": 1, "language": "en"}
    own["name_reset_reason"] = None
    assert Api(ada).get("me/").json() == expected | own


def test_history_says_why_a_result_has_no_rank(ada):
    own = Api(ada).get("me/history/").json()["results"]

    assert [(result["outcome"], result["points"]) for result in own] == [
        *[("playing", 0), ("ranked", 100), ("late", 0), ("given_up", 0)],
        *[("assisted", 0), ("struck", 0), ("ranked", 71), ("ranked", 100)],
    ]
    assert all(result["attempt"] for result in own)
    assert own[5]["notice"] == "Solved in a second"


def test_the_public_sees_no_email_reason_or_unranked_attempt(ada):
    api = Api(make_player("stranger"))
    results = api.get(f"players/{ada.pk}/history/").json()["results"]

    assert [bool(each["attempt"]) for each in results] == [bool(each["rank"]) for each in results]
    for path in ("/players/{}/", "/api/v1/players/{}/", "/api/v1/players/{}/history/"):
        text = api.client.get(path.format(ada.pk)).text
        assert "example.org" not in text
        assert "Solved in a second" not in text


def test_history_is_paged():
    ada = make_player()
    for ago in range(21, -1, -1):
        play(ada, make_daily(days_ago(ago)))
    api = Api(ada)

    first = api.get("me/history/").json()
    second = api.client.get(first["next"]).json()

    numbers = [result["number"] for result in first["results"] + second["results"]]
    assert (first["count"], numbers, second["next"]) == (22, list(range(22, 0, -1)), None)


def test_me_answers_a_visitor_and_then_the_guest_that_they_become():
    daily, api = make_daily(), Api()
    me = api.get("me/").json()
    assert (me["player"], me["streak"], me["share_at_par"]) == (None, 0, None)
    assert api.get("me/history/").json() == {"count": 0, "next": None, "results": []}
    assert not Player.objects.exists()

    api.press(api.start(daily), winning_presses(daily.puzzle))

    me = api.get("me/").json()
    assert (me["player"], me["guest"], me["streak"], me["solved"]) == ("Guest", True, 1, 1)


def test_guests_and_hidden_players_have_no_public_profile():
    ada, moderator = make_player(), make_moderator()
    verdicts.hide(moderator, [ada.pk], "An offensive name")
    api = Api()

    for pk in (ada.pk, Player.objects.create_guest().pk, 10**30):
        assert_error(api.get(f"players/{pk}/"), 404, "not_found")
        assert_error(api.get(f"players/{pk}/history/"), 404, "not_found")
        assert api.client.get(f"/players/{pk}/").status_code == 404
    for viewer in (ada, moderator):
        assert "An offensive name" in Api(viewer).client.get(f"/players/{ada.pk}/").text
    assert Api(ada).get("me/").json()["hidden_reason"] == "An offensive name"
