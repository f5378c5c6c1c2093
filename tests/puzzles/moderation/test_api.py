import uuid

import pytest
from django.contrib.admin.models import LogEntry

from puzzles.play import attempts
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, play
from tests.standings import crowd, make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")

RANKED_TABLES = [
    f"daily/{TODAY}/leaderboard/",
    *(f"standings/{s}/" for s in ("week", "month", "all")),
]
STREAKS = "standings/streaks/"
BOTH = [(1, "player0"), (2, "player1")]


@pytest.fixture
def suspect():
    return crowd(make_daily(), 0, 1)[0]


@pytest.fixture
def api():
    return Api(make_moderator())


def listed(api, path, **query):
    return [(row.get("rank"), row["player"]) for row in api.get(path, **query).json()["results"]]


def names(api, path, **query):
    return [name for _, name in listed(api, path, **query)]


def history():
    return [(str(entry.user), entry.change_message) for entry in LogEntry.objects.order_by("pk")]


def test_hiding_empties_every_table_of_a_player_until_it_is_undone(api, suspect):
    for _ in range(2):
        answer = api.post(f"moderation/players/{suspect.pk}/hide/", {"reason": " A  bot "}).json()
        assert (answer["hidden"], answer["reason"]) == (True, "A bot")
    for table in (*RANKED_TABLES, STREAKS):
        assert listed(api, table) == [(1, "player1")]
    assert names(api, "moderation/players/", hidden="true") == ["player0"]

    assert api.post(f"moderation/players/{suspect.pk}/unhide/").json()["hidden"] is False
    for table in RANKED_TABLES:
        assert listed(api, table) == BOTH
    assert names(api, STREAKS) == ["player0", "player1"]
    assert history() == [("mod", "Hidden: A bot"), ("mod", "Unhidden")]


def test_a_struck_result_loses_its_rank_and_keeps_the_streak(api, suspect):
    result = f"moderation/results/{suspect.attempts.get().pk}"

    assert api.post(f"{result}/strike/", {"reason": "Too fast"}).json()["ranked"] is False
    for table in RANKED_TABLES:
        assert listed(api, table) == [(1, "player1")]
    assert names(api, STREAKS) == ["player0", "player1"]
    assert names(api, "moderation/results/", struck="true") == ["player0"]

    assert api.post(f"{result}/restore/", {"reason": "Explained"}).json()["ranked"] is True
    for table in RANKED_TABLES:
        assert listed(api, table) == BOTH
    assert history() == [("mod", "Struck: Too fast"), ("mod", "Restored: Explained")]


def test_unhiding_leaves_a_strike_standing(api, suspect):
    api.post(f"moderation/results/{suspect.attempts.get().pk}/strike/", {"reason": "Too fast"})
    api.post(f"moderation/players/{suspect.pk}/hide/", {"reason": "A bot"})
    api.post(f"moderation/players/{suspect.pk}/unhide/")

    assert names(api, "standings/all/") == ["player1"]


@pytest.mark.parametrize("reason", [None, "", "  ", 7, "x" * 201, "a\0b", "\ud800"])
def test_a_verdict_needs_a_readable_reason(api, suspect, reason):
    for path in (f"players/{suspect.pk}/hide/", f"results/{suspect.attempts.get().pk}/strike/"):
        assert_error(api.post(f"moderation/{path}", {"reason": reason}), 400, "invalid")
    assert listed(api, "standings/all/") == BOTH


def test_only_accounts_and_their_solves_can_be_moderated(api):
    daily, guest = make_daily(), Player.objects.create_guest()
    unfinished = attempts.start_daily(make_player(), daily, NOON)
    paths = [f"players/{pk}/hide/" for pk in (guest.pk, 10**30)]
    paths += [
        f"results/{pk}/strike/" for pk in (play(guest, daily).pk, unfinished.pk, uuid.uuid4())
    ]

    for path in paths:
        assert_error(api.post(f"moderation/{path}", {"reason": "Why"}), 404, "not_found")
    assert history() == []


def test_nobody_else_may_moderate(suspect):
    player, result = f"players/{suspect.pk}", f"results/{suspect.attempts.get().pk}"
    staff = make_player("staff", is_staff=True)
    for caller, status in ((Api(), 401), (Api(suspect), 403), (Api(staff), 403)):
        for path in ("players", "results", "fast-solves"):
            assert caller.get(f"moderation/{path}/").status_code == status
        for path in (f"{player}/hide", f"{player}/unhide", f"{result}/strike", f"{result}/restore"):
            assert caller.post(f"moderation/{path}/", {"reason": "Why"}).status_code == status


def test_fast_solves_are_listed_and_keep_their_ranks(api):
    daily = make_daily(par=5)
    # Five moves are plausible from 1.5 + 5 × 0.33 seconds.
    for name, over, seconds in (("fast", 0, 3.149), ("fair", 0, 3.15), ("frantic", 200, 30)):
        play(make_player(name), daily, over, seconds=seconds)

    assert names(api, "moderation/fast-solves/") == ["frantic", "fast"]
    assert names(api, "moderation/fast-solves/", date=days_ago(1)) == []
    assert names(api, RANKED_TABLES[0]) == ["fast", "fair", "frantic"]


def test_an_approved_solve_leaves_the_list_keeps_its_rank_and_can_still_be_struck(api):
    result = f"moderation/results/{play(make_player(), make_daily(), seconds=1).pk}"
    for _ in range(2):
        answer = api.post(f"{result}/approve/", {"reason": "Known to be quick"}).json()
        assert (answer["approved"], answer["ranked"]) == (True, True)
    assert names(api, "moderation/fast-solves/") == []
    assert history() == [("mod", "Approved: Known to be quick")]
    assert api.post(f"{result}/strike/", {"reason": "A bot after all"}).json()["ranked"] is False


def test_players_are_found_by_name_in_any_script_and_never_by_email(api):
    make_player("Ольга", email="olga@example.org")

    assert names(api, "moderation/players/", name="ЛЬГ") == ["Ольга"]
    assert names(api, "moderation/players/", name="example") == []
    assert names(api, "moderation/players/", name="%") == []
    assert "example.org" not in api.get("moderation/players/").text
