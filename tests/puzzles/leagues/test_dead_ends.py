"""Back, a second tab and a lost reply all end on a useful page."""

import pytest

from puzzles.leagues import memberships, owners
from puzzles.models.league import League
from tests.api_client import Api
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, play
from tests.league_factories import make_league, member_names

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada():
    return make_player("ada")


@pytest.fixture
def bob():
    return make_player("bob")


@pytest.fixture
def league(ada, bob):
    return make_league(ada, bob)


@pytest.mark.parametrize(
    ("step", "sentence"),
    [("remove", "no longer a member"), ("hand-over", "already belongs to bob")],
)
def test_a_step_that_is_done_leads_back_to_the_members(league, ada, bob, step, sentence):
    browser, members = Api(ada), f"{league.get_absolute_url()}members/"
    address = f"{members}{bob.pk}/{step}/"
    browser.submit(address)
    assert browser.submit(address).url == browser.client.get(address).url == members
    assert sentence in browser.client.get(members).text


def test_a_former_owner_is_shown_the_members_and_why(league, ada, bob):
    owners.hand_over(ada, league.pk, bob.pk)
    for step in ("link/", "delete/", f"members/{bob.pk}/remove/"):
        page = Api(ada).submit(league.get_absolute_url() + step).text
        assert "Only an owner" in page
        assert "2 members" in page
    assert member_names(league) == ["bob", "ada"]


def test_a_class_is_not_called_a_league(ada, bob):
    home = make_league(ada, bob, kind="class").get_absolute_url()
    assert "Only a teacher of this class" in Api(bob).submit(f"{home}delete/").text
    Api(bob).submit(f"{home}leave/")
    assert "its only member, so leaving deletes it" in Api(ada).client.get(f"{home}leave/").text


def test_a_removed_member_hears_one_thing_and_no_later_name(league, ada, bob):
    memberships.remove(ada, league.pk, bob.pk, NOON)
    for name in ("Without bob", "Still without bob"):
        memberships.rename(ada, league.pk, name)
    browser, invitation = Api(bob), league.get_invitation_url()
    home = browser.client.get(league.get_absolute_url())
    for page in (home, browser.client.get(invitation), browser.submit(invitation)):
        assert str(memberships.REMOVED) in page.text
        assert "Error" not in page.text
    assert "ithout bob" not in home.text
    assert browser.get("account/data/").json()["leagues"][0]["name"] == "Friday club"
    assert Api(ada).get("account/data/").json()["leagues"][0]["name"] == "Still without bob"

    memberships.replace_link(ada, league.pk)
    assert "ask a member" in browser.client.get(league.get_absolute_url()).text


def test_a_league_whose_reply_was_lost_is_not_made_twice(ada):
    browser = Api(ada)
    first, again = (browser.submit("/leagues/", name="Class 7", season="week") for _ in range(2))
    assert first.url == again.url == League.objects.get().get_absolute_url()


@pytest.mark.parametrize(("ago", "tab"), [(0, "Today"), (1, f"{days_ago(1):%-d %b}")])
def test_a_dated_day_highlights_a_tab(league, ada, ago, tab):
    make_daily(days_ago(ago))
    page = Api(ada).client.get(f"{league.get_absolute_url()}days/{days_ago(ago)}/")
    assert f'aria-current="page">{tab}<' in page.text.partition("league-tabs")[2]


def test_a_solve_leads_back_to_where_it_was_opened(league, ada, bob):
    daily = make_daily()
    play(ada, daily)
    solve, browser = f"/solves/{play(bob, daily).pk}/", Api(ada)
    home = league.get_absolute_url()
    for path, what in (
        (home, "league"),
        (f"{home}days/{TODAY}/", "league"),
        (bob.get_absolute_url(), "profile"),
    ):
        assert f"{solve}?back={path}" in browser.client.get(path).text
        panel = browser.client.get(solve, {"back": path}).context["setup"]["result_url"]
        assert f'<a href="{path}">Back to the {what}</a>' in browser.client.get(panel).text
    for elsewhere in ("", "https://elsewhere.example/", "/accounts/logout/"):
        panel = browser.client.get(f"{solve}result/", {"back": elsewhere})
        assert "Back to the leaderboard" in panel.text
