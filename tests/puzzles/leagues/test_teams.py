import pytest

from puzzles.leagues import memberships, tables, teams
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league
from tests.puzzles.leagues.test_chat_posts import connect, work
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")

NEXT_WEEK = at(days_ago(-7))


def league_of(now=NOON, **sizes):
    """A team of each size. Its players are Reds0, Reds1 and so on, and the first is the owner."""
    squads = {
        name: [make_player(f"{name}{n}") for n in range(size)] for name, size in sizes.items()
    }
    everyone = [player for squad in squads.values() for player in squad]
    league = make_league(*everyone, teams=list(sizes), now=now)
    places = {player.pk: pk for pk, name in league.teams_on().items() for player in squads[name]}
    teams.assign(everyone[0], league.pk, places, now)
    return league, *squads.values()


def standings(league, day=None, now=NOON):
    rows = tables.season_table(league, day, now).teams
    return [(row.rank, row.team.name, row.points, len(row.team.players)) for row in rows]


def test_a_day_is_the_mean_of_the_best_five_with_the_absent_as_nought():
    league, big, sparse, small, _ = league_of(Big=7, Sparse=6, Small=3, Empty=0)
    daily = make_daily(par=5)
    for player, over_par in zip(big, [0, 0, 0, 0, 1, 5, 5], strict=True):
        play(player, daily, over_par)
    for player in (*sparse[:2], *small[:2]):
        play(player, daily)
    expected = [(1, "Big", 96.6), (2, "Small", 66.67), (3, "Sparse", 40), (None, "Empty", 0)]
    for path in ("today/", "season/"):
        rows = Script.of(big[0]).get(f"leagues/{league.pk}/{path}").json()["teams"]
        assert [(row["rank"], row["team"], row["points"]) for row in rows] == expected


def test_a_week_counts_a_teams_best_five_days_and_equal_totals_share_a_rank():
    league, thirds, whole = league_of(Thirds=3, Whole=1)
    for ago in range(2, -5, -1):
        daily = make_daily(days_ago(ago))
        for player in thirds[: 2 if ago == 0 else 1]:
            play(player, daily)
        if ago > 0:
            play(whole[0], daily)
    assert standings(league, TODAY, NEXT_WEEK) == [(1, "Thirds", 200, 3), (1, "Whole", 200, 1)]


def test_a_finished_season_keeps_its_teams_whatever_changes(clock):
    league, (owner, mover), (leaver,) = league_of(Reds=2, Blues=1)
    reds, blues = league.teams_on()
    play(mover, make_daily())
    before = standings(league)
    # The first minute of the next season, before the last one has closed.
    monday = at(days_ago(-5), 0)
    teams.assign(mover, league.pk, {mover.pk: blues}, monday)
    teams.rename(owner, league.pk, blues, "Navy", monday)
    teams.remove(owner, league.pk, reds, monday)
    teams.add(owner, league.pk, "Greens", monday)
    memberships.leave(leaver, league.pk, monday)
    assert standings(league, TODAY, NEXT_WEEK) == before
    assert before == [(1, "Reds", 50, 2), (None, "Blues", 0, 1)]
    assert standings(league, None, NEXT_WEEK) == [(None, "Navy", 0, 1), (None, "Greens", 0, 0)]
    clock.move_to(NEXT_WEEK)
    (won,) = Script.of(owner).get(f"leagues/{league.pk}/winners/").json()["results"]
    assert won["winning_teams"] == ["Reds"]
    history = Api(mover).get("account/data/").json()["leagues"][0]["teams"]
    assert history == {"2027-02-03": "Reds", "2027-02-08": "Navy"}


def test_members_pick_only_their_own_team_and_only_while_the_owners_allow_it():
    league, (owner,), (member,) = league_of(Reds=1, Blues=1)
    home, (reds, blues) = f"leagues/{league.pk}/", league.teams_on()
    elsewhere = make_league(owner, teams=["Others"]).teams.get().pk

    def place(caller, player, team):
        return Script.of(caller).post(f"{home}members/{player.pk}/team/", {"team_id": team})

    assert [each["team_id"] for each in place(member, member, reds).json()["members"]] == [reds] * 2
    assert_error(place(member, owner, blues), 403, "not_owner")
    assert_error(place(member, member, elsewhere), 409, "no_such_team")
    Script.of(owner).post(f"{home}options/", {"members_pick_teams": False})
    assert_error(place(member, member, blues), 403, "not_owner")
    newcomer = Script.of(make_player("new"))
    joined = newcomer.post(f"invitations/{league.invite_code}/", {"team_id": reds})
    assert_error(joined, 409, "no_such_team")
    assert place(owner, member, None).json()["members"][1]["team_id"] is None


def test_an_owners_old_tab_undoes_no_later_pick_and_the_rest_are_shared_out():
    league, (owner, picker), _ = league_of(Reds=2, Blues=0)
    home, (reds, blues) = f"{league.get_absolute_url()}teams/", league.teams_on()
    Api(picker).submit(home, team=blues)
    Api(owner).submit(f"{home}edit/", **{f"player-{owner.pk}": blues, f"player-{picker.pk}": ""})
    for name in "abcd":
        memberships.join(make_player(name), league.invite_code, NOON)
    Api(owner).submit(f"{home}edit/", share_out="")
    places = [member.team_on() for member in memberships.members_of(league)]
    assert places == [blues, blues, reds, reds, reds, blues]


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Reds", " reds"], "bad_team"),
        (["x" * 31], "bad_team"),
        (["\u200b"], "bad_team"),
        ([str(number) for number in range(21)], "invalid"),
        ("Reds", "invalid"),
    ],
)
def test_bad_teams_make_no_league(names, code):
    ada = make_player()
    assert_error(Script.of(ada).post("leagues/", {"name": "Club", "teams": names}), 400, code)
    assert not ada.memberships.exists()


def test_a_chat_and_a_spreadsheet_get_the_teams_as_text(chat, clock):
    league, (owner,), (other,) = league_of(Reds=1, Blues=1)
    teams.rename(owner, league.pk, min(league.teams_on()), "@everyone", NOON)
    sunday = make_daily(days_ago(-4), par=5)
    play(owner, sunday)
    play(other, sunday, over_par=1)
    connect(owner, league, chat.like_slack)
    work(clock, at(days_ago(-5), 1))
    day, season = chat.texts
    for text in (day, season):
        assert "Teams\n1. @\u200beveryone · 100 points\n2. Blues · 83 points\n" in text
    assert "The winning team is @\u200beveryone." in season
    header, top, _ = Api(owner).get(f"leagues/{league.pk}/seasons/{TODAY}/csv/").text.splitlines()
    assert (header.split(",")[-1], top.split(",")[-1]) == ("team", "'@everyone")
