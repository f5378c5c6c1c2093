"""Every release's backup opens in this one. What is asserted here is never to be loosened."""

import shutil
from contextlib import nullcontext
from datetime import UTC, date, datetime
from importlib.metadata import version
from unittest import mock

import pytest
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import authenticate
from django.contrib.auth.models import Permission
from django.core.management import call_command

from puzzles.divisions import tasks as division_tasks
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.abuse import BlockedWords, NameReset, Report
from puzzles.models.chat import Webhook
from puzzles.models.insights import DayTotal
from puzzles.models.league import League
from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.models.submissions import Submission
from puzzles.players.models import Player
from tests.backups.make_release_fixture import RELEASES, SECRET_KEY
from tests.backups.sample_site import GUEST_COOKIE, NOW
from tests.factories import PASSWORD, make_player, play
from tests.standings import assert_equal_to_a_rebuild
from tokenflip_site.backups import restoring
from tokenflip_site.settings import PASSWORD_HASHERS


@pytest.fixture(scope="module", autouse=True)
def _upgrade_each_backup_once(tmp_path_factory):
    """Running the migrations takes nine tenths of a restore, and always gives the same file."""
    folder, upgrade = tmp_path_factory.mktemp("upgraded"), restoring._upgraded

    def upgrade_once(path, *arguments):
        if not (kept := folder / path.name).exists():
            with upgrade(path, *arguments) as upgraded:
                shutil.copy(upgraded, kept)
        return nullcontext(kept)

    with mock.patch.object(restoring, "_upgraded", upgrade_once):
        yield


@pytest.fixture(params=sorted(RELEASES.glob("*.backup")), ids=lambda path: path.stem)
def restored(request, transactional_db, settings, clock):
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = SECRET_KEY, PASSWORD_HASHERS
    clock.move_to(NOW)
    call_command("restore", request.param)


def table(client, path, value):
    rows = client.get(f"/api/v1/{path}/").json()["results"]
    return [(row["rank"], row["player"], row[value]) for row in rows]


def test_this_release_has_a_fixture():
    assert (RELEASES / f"{version('tokenflip')}.backup").exists()


@pytest.mark.usefixtures("restored")
def test_standings(client):
    monday = table(client, "daily/2027-02-01/leaderboard", "score")
    assert monday == [(1, "ada", 4), (2, "grace", 5), (2, "Zoë", 5)]
    assert table(client, "daily/2027-01-31/leaderboard", "score") == []
    # ada: 100 + 50 + 100. grace: 80 + 100 + 75. Sunday is voided, and spam is hidden.
    points = [(1, "grace", 255), (2, "ada", 250), (3, "Zoë", 80)]
    for span in ("week", "month", "all"):
        assert table(client, f"standings/{span}", "points") == points
    assert_equal_to_a_rebuild()

    play(make_player("newcomer"), Daily.objects.get(number=4))
    assert table(client, "standings/all", "points")[2] == (3, "newcomer", 100)


@pytest.mark.usefixtures("restored")
def test_an_upgraded_site_has_divisions_in_its_first_week(client):
    streaks = table(client, "standings/streaks", "streak")
    division_tasks.settle_weeks()
    client.force_login(Player.objects.get(username="ada"))
    assert table(client, "division", "points") == [
        (1, "grace", 255),
        (2, "ada", 250),
        (3, "Zoë", 80),
    ]
    assert table(client, "standings/streaks", "streak") == streaks != []


@pytest.mark.usefixtures("restored")
def test_people(client):
    client.cookies["sessionid"] = GUEST_COOKIE
    assert client.get("/api/v1/me/").json()["streak"] == 1

    ada = authenticate(username="ada", password=PASSWORD)
    client.force_login(ada)
    assert client.get("/api/v1/me/").json()["streak"] == 3
    assert [token.name for token in ada.api_tokens.all()] == ["Laptop"]
    members = League.objects.get(name="Family 🏠").memberships.order_by("joined_at")
    assert [(str(one.player), one.is_owner) for one in members] == [("ada", True), ("grace", False)]

    cleo, moderator = Player.objects.get(username="cleo"), Player.objects.get(username="mod")
    assert cleo.has_perm("puzzles.add_puzzle")
    assert not cleo.has_perm("players.hide_player")
    assert moderator.get_all_permissions() >= {"players.hide_player", "puzzles.strike_attempt"}
    assert cleo.previews.count() == 3


@pytest.mark.usefixtures("restored")
def test_puzzles_and_attempts():
    published = Daily.objects.published().order_by("number")
    assert [daily.puzzle.par for daily in published] == [5, 4, 11, 15]
    assert published[0].void_notice == "It leaked."
    ahead = Daily.objects.get(date=date(2027, 2, 10)).puzzle
    assert (str(ahead.board), ahead.title, ahead.author) == (
        "bbww/bwww/wwwb/wwbb",
        "Café ☕",
        "Zoë",
    )
    assert Puzzle.objects.get(title="=Wrapped").board.wrap
    assert Puzzle.objects.get(width=2).board.shapes == [[0, 3], [1], [2], [3]]

    unfinished = Attempt.objects.get(player__username="Zoë", state="playing")
    assert (unfinished.presses, unfinished.score, unfinished.assisted) == ([0, 7, 7, 24], 3, True)
    assert unfinished.started_at == datetime(2027, 2, 3, 13, 0, 0, 123_457, UTC)


@pytest.mark.usefixtures("restored")
def test_the_curators_of_an_upgraded_site_may_make_packs():
    permissions = Permission.objects.filter(codename__endswith="_pack")
    assert list(permissions.values_list("group__name", flat=True)) == ["Curator"] * 4


@pytest.mark.parametrize("restored", [RELEASES / "2.0.0.backup"], indirect=True, ids=["2.0.0"])
@pytest.mark.usefixtures("restored")
def test_what_came_with_2_0_0(client):
    ada, grace = Player.objects.get(username="ada"), Player.objects.get(username="grace")
    family = League.objects.get(name="Family 🏠")
    assert (grace.language, grace.last_language, family.language) == ("ja", "de", "es")
    assert list(family.teams_on().values()) == ["Reds"]
    assert family.requests.get().player.username == "cleo"
    work = family.assignments.get()
    assert (work.title, work.lessons, work.boards.count()) == ("Für Montag", ["crosses"], 1)
    assert League.objects.get(kind="class").pupils.get().name == "Zoë Okafor"
    assert (ada.reminders.get().hour, ada.reminders.get().time_zone) == (18, "Europe/Paris")
    assert Authenticator.objects.get(user=ada).data["name"] == "Phone"
    assert SocialAccount.objects.get(user=ada).uid == "0123:ada"
    assert BlockedWords.objects.get().words == "turnip\n*swede*"
    assert (Report.objects.get().player, NameReset.objects.get().old_name) == (ada, "Turnip")
    client.force_login(ada)
    assert [name for _, name, _ in table(client, "division", "points")] == ["grace", "ada", "Zoë"]


@pytest.mark.parametrize("restored", [RELEASES / "1.1.0.backup"], indirect=True, ids=["1.1.0"])
@pytest.mark.usefixtures("restored")
def test_what_came_with_1_1_0(client):
    ada = Player.objects.get(username="ada")
    client.force_login(ada)
    assert "Café Flip" in client.get("/").text
    assert "<em>small</em>" in client.get("/about/").text
    assert "Ünïcode" in client.get("/packs/first/").text

    race = Race.objects.get(code="K7M4XP")
    racer = race.racers.get()
    assert (race.rematch.code, racer.nickname, racer.lane) == ("K7M4XR", "Zoë", [100])
    assert racer.plays == [{"presses": [3, 7], "moves": 2, "elapsed_ms": 4200}]
    assert Run.objects.get(player=ada, kind="rush").boards.get().outcome == "cleared"
    trained = ada.attempts.filter(kind="rated").order_by("state")
    assert [attempt.state for attempt in trained] == ["playing", "solved"]
    assert Webhook.objects.get().address == "https://chat.invalid/hooks/sample"
    assert Submission.objects.get().note == "One press is too few."
    assert DayTotal.objects.get().departed == {"players": 1}


@pytest.mark.parametrize("restored", [RELEASES / "1.1.0.backup"], indirect=True, ids=["1.1.0"])
@pytest.mark.usefixtures("restored")
def test_a_league_of_1_1_0_keeps_its_owner_members_seasons_winners_and_webhook(client, clock):
    clock.move_to(datetime(2027, 2, 9, tzinfo=UTC))
    client.force_login(Player.objects.get(username="ada"))
    home = f"leagues/{League.objects.get().pk}"
    league = client.get(f"/api/v1/{home}/").json()
    members = [(each["player"], each["is_owner"]) for each in league["members"]]
    assert members == [("ada", True), ("grace", False)]
    assert (league["kind"], league["season"], league["teams"]) == ("league", "week", [])
    assert (league["needs_approval"], league["posts_to"]) == (False, "chat.invalid")
    week = table(client, f"{home}/seasons/2027-02-01", "points")
    assert week == [(1, "grace", 255), (2, "ada", 250)]
    seasons = client.get(f"/api/v1/{home}/winners/").json()["results"]
    winners = [(each["first"], [one["player"] for one in each["winners"]]) for each in seasons]
    assert winners == [("2027-02-01", ["grace"]), ("2027-01-25", [])]
