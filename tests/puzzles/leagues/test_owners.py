"""Several owners, a class's teachers, and approval to join."""

import pytest

from puzzles.accounts import lifecycle
from puzzles.leagues import memberships, owners, tables
from puzzles.models.chat import Webhook
from puzzles.models.league import JoinRequest, League
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league, member_names
from tests.puzzles.leagues.test_chat_posts import connect, work
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")

NEXT_WEEK = at(days_ago(-7))


@pytest.fixture
def people():
    return [make_player(name) for name in ("ada", "bob", "cy")]


def owner_names(league):
    return [str(member.player) for member in memberships.owners_of(league)]


def table(league, day=None, now=NOON):
    return [str(row.player) for row in tables.season_table(league, day, now).rows]


def test_owners_add_and_remove_owners_but_never_the_last(people):
    ada, bob, _ = people
    league = make_league(*people)
    home = f"leagues/{league.pk}/"
    assert_error(Script.of(ada).delete(f"{home}owners/{ada.pk}/"), 409, "last_owner")
    for _ in range(2):
        assert Script.of(ada).post(f"{home}owners/{bob.pk}/").status_code == 200
    assert owner_names(league) == ["ada", "bob"]
    Api(bob).submit(f"/{home}members/{ada.pk}/remove-owner/")
    assert (owner_names(league), member_names(league)) == (["bob"], ["bob", "ada", "cy"])


def test_nobody_inherits_while_an_owner_is_left(people):
    ada, _, cy = people
    league = make_league(*people)
    assert "passes to <bdi>bob</bdi>" in Api(ada).client.get("/accounts/delete/").text
    Api(ada).submit(f"/leagues/{league.pk}/members/{cy.pk}/add-owner/")
    assert "carry on without you" in Api(ada).client.get("/accounts/delete/").text
    lifecycle.delete_account(ada, NOON)
    assert owner_names(league) == ["cy"]


@pytest.mark.parametrize("is_from_1_1_0", [False, True])
def test_a_webhook_goes_only_with_the_owner_who_added_it(people, chat, is_from_1_1_0):
    ada, bob, cy = people
    league = make_league(*people)
    connect(ada, league, chat.like_slack)
    if is_from_1_1_0:
        Webhook.objects.update(added_by=None)
    for player in (bob, cy):
        owners.add_owner(ada, league.pk, player.pk, NOON)
    memberships.leave(bob, league.pk, NOON)
    assert Webhook.objects.exists()
    owners.remove_owner(cy, league.pk, ada.pk, NOON)
    assert not Webhook.objects.exists()


def test_a_class_is_weekly_and_its_teachers_are_in_no_table(people):
    ada, bob, _ = people
    daily, script = make_daily(), Script.of(ada)
    body = {"name": "4B", "kind": "class"}
    assert_error(script.post("leagues/", body | {"season": "month"}), 400, "is_class")
    made = script.post("leagues/", body).json()
    assert (made["kind"], made["season"], made["needs_approval"]) == ("class", "week", True)
    home = f"leagues/{made['id']}/"
    assert_error(script.post(f"{home}options/", {"needs_approval": False}), 400, "is_class")
    assert Script.of(bob).post(f"invitations/{made['invite_code']}/").status_code == 202
    script.post(f"{home}requests/{bob.pk}/")
    play(ada, daily)
    play(bob, daily, over_par=1)
    for path in ("today/", "season/"):
        assert [row["player"] for row in script.get(home + path).json()["results"]] == ["bob"]
    assert [Script.of(each).get("leagues/").json()[0]["rank"] for each in (ada, bob)] == [None, 1]


def test_a_new_teacher_stays_in_finished_tables_and_a_former_one_enters_none(people):
    ada, bob, _ = people
    league = make_league(*people, kind="class")
    owners.add_owner(ada, league.pk, bob.pk, NEXT_WEEK)
    owners.remove_owner(bob, league.pk, ada.pk, NEXT_WEEK)
    assert member_names(league) == ["bob", "cy"]
    assert table(league, TODAY, NEXT_WEEK) == ["bob", "cy"]
    assert table(league, None, NEXT_WEEK) == ["cy"]


def test_a_class_never_passes_to_someone_who_is_taught_in_it(people):
    ada = people[0]
    league = make_league(*people, kind="class")
    assert_error(Script.of(ada).post(f"leagues/{league.pk}/leave/"), 409, "last_teacher")
    assert "only teacher" in Api(ada).client.get(f"/leagues/{league.pk}/leave/").text
    assert "nobody else can run it" in Api(ada).client.get("/accounts/delete/").text
    lifecycle.delete_account(ada, NOON)
    assert not League.objects.exists()


def test_a_hidden_table_is_for_teachers_alone(people, chat, clock):
    ada, bob, cy = people
    league, daily = make_league(*people, kind="class"), make_daily()
    play(cy, daily)
    attempt = play(bob, daily, over_par=1)
    connect(ada, league, chat.like_slack)
    home, teacher, member = f"leagues/{league.pk}/", Api(ada), Api(bob)
    result = f"/attempts/{attempt.pk}/result/"
    assert "2nd this week" in member.client.get(result).text
    teacher.submit(f"/{home}options/", hides_table="on")
    shared = ("season/", f"days/{TODAY}/", f"seasons/{TODAY}/csv/", "winners/")
    pages = [f"/{home}{tail}" for tail in (*shared, "training/")]
    for path in pages + [f"/api/v1/{home}{tail}" for tail in (*shared, "today/", "ratings/")]:
        assert [each.client.get(path).status_code for each in (teacher, member)] == [200, 403]
    assert "<table" not in member.client.get(f"/{home}").text
    assert member.get("leagues/").json()[0]["rank"] is None
    assert "2nd this week" not in member.client.get(result).text
    work(clock, at(days_ago(-1), 1))
    assert chat.requests == []


def test_a_newcomer_waits_outside_until_an_owner_lets_them_in(people):
    ada, bob, cy = people
    league = make_league(ada, cy, needs_approval=True, teams=["Reds"])
    home, team, newcomer = league.get_absolute_url(), league.teams.get().pk, Api(bob)
    for _ in range(2):
        newcomer.submit(league.get_invitation_url(), team=team)
    assert "You have asked to join" in newcomer.client.get(league.get_invitation_url()).text
    assert newcomer.client.get(home).status_code == 404
    assert newcomer.get("account/data/").json()["requests_to_join"][0]["name"] == league.name
    assert newcomer.get("account/data/").json()["requests_to_join"][0]["team"] == "Reds"
    assert "1 person is waiting" in Api(ada).client.get(home).text
    assert "bob" not in Api(cy).client.get(f"{home}members/").text
    assert Api(cy).get(home[1:]).json()["requests"] == []

    for _ in range(2):
        Api(ada).submit(f"{home}requests/{bob.pk}/", approve="")
    assert memberships.member_of(league, bob.pk).team_on() == team
    assert not JoinRequest.objects.exists()


def test_a_declined_player_is_told_and_can_ask_only_with_a_new_link(people):
    ada, bob, _ = people
    league, newcomer = make_league(ada, needs_approval=True), Script.of(bob)
    invitation = f"invitations/{league.invite_code}/"
    newcomer.post(invitation)
    Script.of(ada).delete(f"leagues/{league.pk}/requests/{bob.pk}/")
    newcomer.delete(invitation)
    assert_error(newcomer.post(invitation), 403, "declined")
    assert "the answer was no" in Api(bob).client.get(league.get_invitation_url()).text
    code = Script.of(ada).post(f"leagues/{league.pk}/link/").json()["invite_code"]
    assert newcomer.post(f"invitations/{code}/").status_code == 202


@pytest.mark.parametrize("way", ["takes it back", "deletes the account"])
def test_a_request_that_is_gone_cannot_be_approved(people, way):
    ada, bob, _ = people
    league, player_id = make_league(ada, needs_approval=True), bob.pk
    memberships.join(bob, league.invite_code, NOON)
    if way == "takes it back":
        Api(bob).submit(league.get_invitation_url(), withdraw="")
    else:
        lifecycle.delete_account(bob, NOON)
    answer = Script.of(ada).post(f"leagues/{league.pk}/requests/{player_id}/")
    assert_error(answer, 404, "not_found")
