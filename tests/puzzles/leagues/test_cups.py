from datetime import timedelta

import pytest

from puzzles.core import anonymity
from puzzles.leagues import memberships, owners, teams
from puzzles.models.chat import Webhook
from puzzles.models.league import League
from puzzles.races import hosting, joining
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league, member_names
from tests.puzzles.leagues.test_chat_posts import connect, work
from tests.race_factories import make_race, play_boards
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")

FIRST, LAST = days_ago(-2), days_ago(-8)
MIDNIGHT = at(days_ago(-9), 0)
CLOSED = at(days_ago(-9), 1)


@pytest.fixture
def ada():
    return make_player("ada")


@pytest.fixture
def bob():
    return make_player("bob")


@pytest.fixture
def cup(ada, bob):
    cup = make_league(ada, bob, kind="cup", starts_on=FIRST, ends_on=LAST, teams=["Reds", "Blues"])
    teams.share_out(ada, cup.pk, NOON)
    return cup


def dates(first, last):
    return {"starts_on": str(days_ago(-first)), "ends_on": str(days_ago(-last))}


def ranks(player, cup):
    table = Script.of(player).get(f"leagues/{cup.pk}/season/").json()
    players = [(row["rank"], row["player"], row["points"]) for row in table["results"]]
    return players, [(row["rank"], row["team"]) for row in table["teams"]]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({}, "needs a first day"),
        (dates(2, 1), "cannot be before"),
        (dates(0, 93), "at most 92 days"),
        (dates(-5, -1), "already passed"),
        ({"starts_on": "9999-12-31", "ends_on": "9999-12-31"}, "at most a year"),
        (dates(3, 4) | {"weekdays_only": True}, "no weekday"),
        (dates(0, 1) | {"kind": "league"}, "Only a cup"),
    ],
)
def test_dates_that_make_no_cup(ada, body, reason):
    answer = Script.of(ada).post("leagues/", {"name": "March", "kind": "cup"} | body)
    assert_error(answer, 400, "bad_dates")
    assert reason in answer.json()["detail"]
    assert not League.objects.exists()


def test_the_longest_cup_is_made_once_from_a_form_that_is_sent_twice(ada):
    browser, form = Api(ada), {"name": "March", "teams": "Reds\r\n\r\n Blues ", **dates(0, 92)}
    first, again = (browser.submit("/leagues/?kind=cup", **form) for _ in range(2))
    cup = League.objects.get()
    assert first.url == again.url == cup.get_absolute_url()
    assert list(cup.teams_on().values()) == ["Reds", "Blues"]
    assert len(browser.get(f"leagues/{cup.pk}/season/").json()["days"]) == 93


def test_every_day_between_the_dates_counts_and_no_other(cup, ada, bob, clock):
    for ahead in range(10):
        daily = make_daily(days_ago(-ahead))
        play(ada, daily)
        if not FIRST <= daily.date <= LAST:
            play(bob, daily)
    clock.move_to(at(days_ago(-9), 13))
    assert ranks(ada, cup)[0] == [(1, "ada", 700), (None, "bob", 0)]
    script = Script.of(ada)
    (summary,) = script.get("leagues/").json()
    (won,) = script.get(f"leagues/{cup.pk}/winners/").json()["results"]
    assert (summary["points"], won["points"], won["last"]) == (700, 700, str(LAST))
    assert not script.get(f"leagues/{cup.pk}/today/").json()["counts"]
    assert_error(script.get(f"leagues/{cup.pk}/days/{TODAY}/"), 404, "not_found")


def test_the_first_page_counts_down_then_plays_then_waits_for_the_podium(cup, ada, clock):
    play(ada, make_daily(LAST))
    for moment, words in (
        (NOON, "2 days to go"),
        (at(days_ago(-1)), "The cup starts <time"),
        (at(LAST, 23, 59), "The cup so far"),
        (MIDNIGHT, "The last results are coming in"),
        (CLOSED, 'id="team-podium"'),
    ):
        clock.move_to(moment)
        assert words in Api(ada).client.get(cup.get_absolute_url()).text


def test_the_dates_move_only_before_the_first_day(cup, ada):
    script, path = Script.of(ada), f"leagues/{cup.pk}/dates/"
    Api(ada).submit(f"/{path}", **dates(1, 3), weekdays_only="on")
    moved = script.post(path, dates(0, 2)).json()
    assert (moved["starts_on"], moved["weekdays_only"]) == (str(TODAY), True)
    assert_error(script.post(path, dates(1, 2)), 409, "cup_begun")


def test_a_cup_that_is_over_keeps_its_members_and_teams(cup, ada, bob, clock):
    daily = make_daily(LAST, par=5)
    play(bob, daily)
    play(ada, daily, over_par=1)
    clock.move_to(MIDNIGHT)
    script, home, reds = Script.of(ada), f"leagues/{cup.pk}/", min(cup.teams_on())
    for answer in (
        Script.of(make_player("late")).post(f"invitations/{cup.invite_code}/"),
        script.post(f"{home}members/{bob.pk}/team/", {"team_id": reds}),
        script.post(f"{home}teams/", {"name": "Greens"}),
        script.post(f"{home}teams/{reds}/", {"name": "Winners"}),
        script.delete(f"{home}teams/{reds}/"),
    ):
        assert_error(answer, 409, "cup_over")
    assert script.delete(f"{home}members/{bob.pk}/").status_code == 204
    assert ranks(ada, cup) == ([(1, "bob", 100), (2, "ada", 83)], [(1, "Blues"), (2, "Reds")])
    assert script.get("leagues/").json()[0]["rank"] == 2


def test_a_tie_is_shared_until_the_decider_has_ended(cup, ada, bob, clock):
    daily = make_daily(LAST)
    play(ada, daily)
    play(bob, daily)
    clock.move_to(CLOSED)
    script, path = Script.of(ada), f"leagues/{cup.pk}/decider/"
    assert_error(script.post(path, {"race": make_race(ada).code}), 400, "bad_race")
    race = make_race(ada, boards=1, league=cup, now=CLOSED)
    for player in (ada, bob):
        joining.join(player, race, "", CLOSED)
    assert script.post(path, {"race": race.code}).json()["decider"] == race.code
    hosting.start(ada, race, CLOSED)
    racing = CLOSED + hosting.COUNTDOWN + timedelta(seconds=5)
    clock.move_to(racing)
    race.refresh_from_db()
    play_boards(bob, race, racing, 0)
    shared = [(1, "ada", 100), (1, "bob", 100)], [(1, "Reds"), (1, "Blues")]
    assert ranks(ada, cup) == shared

    clock.shift(600)
    assert ranks(ada, cup) == ([(1, "bob", 100), (2, "ada", 100)], [(1, "Blues"), (2, "Reds")])
    (won,) = script.get(f"leagues/{cup.pk}/winners/").json()["results"]
    assert ([each["player"] for each in won["winners"]], won["winning_teams"]) == (
        ["bob"],
        ["Blues"],
    )
    assert script.get("leagues/").json()[0]["rank"] == 2
    Api(ada).submit(f"/{path}", race="")
    assert ranks(ada, cup) == shared


def test_the_shared_podium_appears_only_at_the_end_and_names_nobody_anonymous(cup, ada, bob, clock):
    anonymity.choose(bob, anonymous=True)
    play(bob, make_daily(LAST))
    clock.move_to(at(LAST, 13))
    assert "100 points" not in Api().client.get(cup.get_invitation_url()).text
    clock.move_to(CLOSED)
    page = Api().client.get(cup.get_invitation_url()).text
    assert "<bdi>Anonymous</bdi>" in page
    assert "<bdi>bob" not in page
    assert "<bdi>bob" in Api(ada).client.get(cup.get_absolute_url()).text


def test_a_chat_hears_only_of_the_cups_own_days_and_once_of_its_winner(cup, ada, chat, clock):
    connect(ada, cup, chat.like_slack)
    for ahead in (1, 8, 9):
        play(ada, make_daily(days_ago(-ahead)))
        work(clock, at(days_ago(-ahead - 1), 1))
    day, end = chat.texts
    assert "Thursday 11 February" in day
    assert "5 February 2027 to 11 February 2027" in end
    assert "ada wins the cup" in end


def test_running_it_again_brings_members_owners_teams_and_chat_once(cup, ada, bob, chat, clock):
    leaver, path = make_player("cy"), f"leagues/{cup.pk}/again/"
    memberships.join(leaver, cup.invite_code, NOON)
    owners.add_owner(ada, cup.pk, bob.pk, NOON)
    connect(ada, cup, chat.like_slack)
    assert_error(Script.of(bob).post(path, dates(10, 12)), 409, "not_ended")
    clock.move_to(CLOSED)
    memberships.leave(leaver, cup.pk, CLOSED)
    made, resent = (Script.of(bob).post(path, dates(10, 12)).json() for _ in range(2))
    assert made == resent
    names = {team["id"]: team["name"] for team in made["teams"]}
    members = [(one["player"], one["is_owner"], names[one["team_id"]]) for one in made["members"]]
    assert members == [("bob", True, "Blues"), ("ada", True, "Reds")]
    assert Webhook.objects.get(league=made["id"]).added_by.player == ada
    assert_error(Script.of(ada).post(path, dates(11, 12)), 409, "already_run_again")
    assert made["id"] in Api(ada).client.get(cup.get_absolute_url()).text


def test_a_cup_that_is_over_frees_its_place_and_a_member_with_none_is_left_out(
    cup, ada, bob, clock, monkeypatch
):
    monkeypatch.setattr(memberships, "MAX_LEAGUES", 1)
    clock.move_to(CLOSED)
    make_league(bob, now=CLOSED)
    browser = Api(ada)
    made = browser.submit(f"{cup.get_absolute_url()}again/", name="April", **dates(12, 14))
    assert "1 member is left out" in browser.client.get(made.url).text
    assert member_names(League.objects.get(name="April")) == ["ada"]
