from datetime import timedelta

import pytest

from puzzles.accounts import lifecycle
from puzzles.leagues import memberships
from puzzles.models.league import League
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player
from tests.league_factories import make_league, member_names
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada():
    return make_player("ada")


@pytest.fixture
def bob():
    return make_player("bob")


def join(player, league):
    return Script.of(player).post(f"invitations/{league.invite_code}/")


def test_a_league_is_created_read_by_invitation_and_joined_once(ada, bob):
    response = Script.of(ada).post("leagues/", {"name": "  Room   4B ", "season": "month"})
    assert response.status_code == 201
    created = response.json()
    assert created["invite_url"] == f"http://testserver/leagues/join/{created['invite_code']}/"
    invitation = f"invitations/{created['invite_code']}/"
    assert Api().get(invitation).json() == {
        "weekdays_only": False,
        "weekdays_only_next_season": False,
        "posts_to": None,
        "needs_approval": False,
        "members_pick_teams": True,
        "teams": [],
        "kind": "league",
        "starts_on": None,
        "ends_on": None,
        "name": "Room 4B",
        "season": "month",
        "owner": "ada",
        "member_count": 1,
    }
    assert_error(Api().post(invitation), 401, "not_authenticated")

    for _ in range(2):
        joined = Script.of(bob).post(invitation).json()
    assert [(each["player"], each["is_owner"]) for each in joined["members"]] == [
        ("ada", True),
        ("bob", False),
    ]
    assert [each["id"] for each in Script.of(bob).get("leagues/").json()] == [created["id"]]


@pytest.mark.parametrize(
    "name", ["家族リーグ", "دوري المكتب", "👨‍👩‍👧 & co", "<b>=1+1</b>", "x" * 60]
)
def test_any_visible_line_can_name_a_league(ada, name):
    assert Script.of(ada).post("leagues/", {"name": name}).json()["name"] == name


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"name": " "}, "invalid"),
        ({"name": "x" * 61}, "invalid"),
        ({"name": "a\0b"}, "invalid"),
        ({"name": "a\ud800"}, "invalid"),
        ({"name": 7}, "invalid"),
        ({"name": "club", "season": "all"}, "invalid"),
        ({"name": "\u200b"}, "bad_name"),
        ({"name": "a\x1bb"}, "bad_name"),
        ({"name": "a\u202eb"}, "bad_name"),
    ],
)
def test_a_bad_league_is_refused(ada, body, code):
    assert_error(Script.of(ada).post("leagues/", body), 400, code)
    assert not League.objects.exists()


def test_a_refused_name_is_shown_beside_its_field(ada):
    response = Api(ada).submit("/leagues/", name="\u200b", season="week")
    assert response.context["form"].errors == {
        "name": ["The name needs at least one visible character."]
    }


def test_a_replaced_link_stops_working_and_members_stay(ada, bob):
    league = make_league(ada, bob)
    code = Script.of(ada).post(f"leagues/{league.pk}/link/").json()["invite_code"]
    cy = make_player("cy")
    assert_error(join(cy, league), 404, "not_found")
    assert Script.of(cy).post(f"invitations/{code}/").status_code == 200
    assert member_names(league) == ["ada", "bob", "cy"]


def test_someone_who_left_can_return_but_someone_removed_needs_a_new_link(ada, bob):
    league = make_league(ada, bob)
    assert Script.of(bob).post(f"leagues/{league.pk}/leave/").status_code == 204
    assert join(bob, league).status_code == 200

    assert Script.of(ada).delete(f"leagues/{league.pk}/members/{bob.pk}/").status_code == 204
    assert_error(join(bob, league), 403, "removed")
    assert "You need a new link" in Api(bob).client.get(league.get_invitation_url()).text

    memberships.replace_link(ada, league.pk)
    league.refresh_from_db()
    assert join(bob, league).status_code == 200


def test_the_owner_renames_hands_over_and_is_then_an_ordinary_member(ada, bob):
    league, script = make_league(ada, bob), Script.of(ada)
    assert script.post(f"leagues/{league.pk}/name/", {"name": "New"}).json()["name"] == "New"
    assert not script.post(f"leagues/{league.pk}/owner/", {"player_id": bob.pk}).json()["is_owner"]
    assert member_names(league) == ["bob", "ada"]
    assert_error(script.delete(f"leagues/{league.pk}/"), 403, "not_owner")
    assert Script.of(bob).delete(f"leagues/{league.pk}/").status_code == 204
    assert not League.objects.exists()


def test_the_owner_can_act_only_on_other_members(ada, bob):
    league, script = make_league(ada), Script.of(ada)
    assert_error(script.delete(f"leagues/{league.pk}/members/{ada.pk}/"), 400, "is_owner")
    for stranger in (bob.pk, 10**30):
        assert_error(script.delete(f"leagues/{league.pk}/members/{stranger}/"), 404, "not_found")
        response = script.post(f"leagues/{league.pk}/owner/", {"player_id": stranger})
        assert_error(response, 404, "not_found")
    assert script.post(f"leagues/{league.pk}/owner/", {"player_id": ada.pk}).json()["is_owner"]


@pytest.mark.parametrize("way_out", ["leaves", "deletes the account"])
def test_a_league_passes_to_the_longest_standing_member_who_can_sign_in(ada, bob, way_out):
    shared = make_league(ada, make_player("locked out", is_active=False))
    alone = make_league(ada)
    memberships.join(make_player("cy"), shared.invite_code, NOON + timedelta(hours=1))
    memberships.join(bob, shared.invite_code, NOON + timedelta(hours=2))
    later = NOON + timedelta(hours=3)
    if way_out == "leaves":
        memberships.leave(ada, shared.pk, later)
        memberships.leave(ada, alone.pk, later)
    else:
        lifecycle.delete_account(ada, later)
    assert member_names(shared) == ["cy", "locked out", "bob"]
    assert list(League.objects.all()) == [shared]


def test_a_full_league_says_so(ada, bob, monkeypatch):
    monkeypatch.setattr(memberships, "MAX_MEMBERS", 2)
    league, cy = make_league(ada, bob), make_player("cy")
    assert_error(join(cy, league), 409, "league_full")
    assert "It is full" in Api().client.get(league.get_invitation_url()).text
    memberships.leave(bob, league.pk, NOON)
    assert join(cy, league).status_code == 200


def test_a_player_is_in_a_limited_number_of_leagues(ada, bob):
    for _ in range(memberships.MAX_LEAGUES):
        make_league(ada)
    assert_error(Script.of(ada).post("leagues/", {"name": "More"}), 409, "too_many_leagues")
    assert_error(join(ada, make_league(bob)), 409, "too_many_leagues")
    assert "at most 30 leagues" in Api(ada).submit("/leagues/", name="More", season="week").text


def test_opening_a_link_or_a_question_changes_nothing(ada, bob):
    league = make_league(ada, bob)
    assert Api(make_player("cy")).client.get(league.get_invitation_url()).status_code == 200
    for step in (
        "link",
        "leave",
        "delete",
        f"members/{bob.pk}/remove",
        f"members/{bob.pk}/hand-over",
    ):
        assert Api(ada).client.get(f"/leagues/{league.pk}/{step}/").status_code == 200
    assert League.objects.get().invite_code == league.invite_code
    assert member_names(league) == ["ada", "bob"]


def test_the_pages_rename_replace_remove_hand_over_leave_and_delete(ada, bob):
    cy = make_player("cy")
    league = make_league(ada, bob, cy)
    browser, home = Api(ada), league.get_absolute_url()
    browser.submit(f"{home}members/", name="Renamed")
    browser.submit(f"{home}link/")
    assert League.objects.get().name == "Renamed"
    assert League.objects.get().invite_code != league.invite_code
    browser.submit(f"{home}members/{bob.pk}/remove/")
    browser.submit(f"{home}members/{cy.pk}/hand-over/")
    assert member_names(league) == ["cy", "ada"]
    browser.submit(f"{home}leave/")
    assert member_names(league) == ["cy"]
    assert Api(cy).submit(f"{home}delete/").url == "/leagues/"
    assert not League.objects.exists()
