import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from puzzles.accounts import personal_data
from puzzles.core import anonymity
from puzzles.leagues import memberships
from tests.factories import NOON, TODAY, make_daily, make_player, play
from tests.league_factories import make_league

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

TABLES = [
    f"/api/v1/daily/{TODAY}/leaderboard/",
    *(f"/api/v1/standings/{span}/" for span in ("week", "month", "all", "streaks")),
]


@pytest.fixture
def daily():
    return make_daily()


@pytest.fixture
def zed(daily):
    player = make_player("Zebedee", stays_anonymous=True)
    play(player, daily)
    return player


@pytest.fixture
def ada(daily, zed):
    player = make_player("ada")
    play(player, daily, 1)
    return player


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def statuses_of_profile_and_replay(viewer, player):
    solve = player.attempts.get().pk
    paths = [reverse(name, args=[player.pk]) for name in ("profile", "api:profile", "api:history")]
    paths += [reverse(name, args=[solve]) for name in ("watch", "watch_result", "api:watch")]
    client = signed_in(viewer)
    return {client.get(path).status_code for path in paths}


@pytest.mark.parametrize("path", TABLES)
def test_a_table_counts_them_without_a_name_or_id(zed, ada, path):
    table = signed_in(ada).get(path).json()
    first, second = table["results"]
    assert (first["rank"], first["player"], first["player_id"]) == (1, "Anonymous", None)
    assert first.get("attempt") is None
    assert (table["count"], second["player"], second["player_id"]) == (2, "ada", ada.pk)


@pytest.mark.parametrize("path", [*TABLES, "/leaderboards/"])
def test_a_table_costs_no_more_queries(zed, ada, path, django_assert_num_queries):
    make_league(ada, zed)
    client = signed_in(ada)
    with CaptureQueriesContext(connection) as hidden:
        client.get(path)
    count = len(hidden)
    anonymity.choose(zed, False)
    with django_assert_num_queries(count):
        client.get(path)


def test_they_find_their_own_row_once_and_the_next_reader_does_not(zed, ada):
    own = signed_in(zed).get("/leaderboards/").text
    assert own.count(" (you)</th>") == 1
    assert 'class="gap"' not in own
    assert "Other players see you here as “Anonymous”" in own
    assert "Zebedee" not in signed_in(ada).get("/leaderboards/").text


def test_the_top_of_the_table_on_compete_names_nobody_anonymous(zed, ada):
    panel = signed_in(ada).get(reverse("compete")).text
    assert "Anonymous" in panel
    assert "Zebedee" not in panel
    assert str(zed.attempts.get().pk) not in panel


def test_league_mates_know_them_for_as_long_as_both_are_members(zed, ada):
    make_league(ada, name="Another club")
    assert statuses_of_profile_and_replay(ada, zed) == {404}
    league = make_league(zed, ada)
    assert statuses_of_profile_and_replay(ada, zed) == {200}
    assert "Zebedee" in signed_in(ada).get(league.get_absolute_url()).text
    memberships.remove(zed, league.pk, ada.pk, NOON)
    assert statuses_of_profile_and_replay(ada, zed) == {404}
    assert statuses_of_profile_and_replay(zed, zed) == {200}


def test_a_moderator_knows_them(zed, ada):
    ada.is_staff = True
    ada.save()
    ada.groups.add(Group.objects.get(name="Moderator"))
    assert statuses_of_profile_and_replay(ada, zed) == {200}
    for path in TABLES:
        assert signed_in(ada).get(path).json()["results"][0]["player_id"] == zed.pk


def test_their_profile_answers_as_one_that_was_never_made(client, zed):
    theirs, nobodys = (client.get(f"/api/v1/players/{pk}/") for pk in (zed.pk, zed.pk + 100))
    assert (theirs.status_code, theirs.content) == (nobodys.status_code, nobodys.content)


def test_the_settings_page_turns_it_on_and_off_and_repeating_changes_nothing(ada):
    client = signed_in(ada)
    for sent, expected in [("yes", True), ("yes", True), ("", True), ("no", False)]:
        page = client.post("/accounts/anonymity/", {"anonymous": sent}, follow=True).text
        ada.refresh_from_db()
        assert ada.stays_anonymous is expected
        assert ("Anonymity is on" in page) is expected


def test_the_api_sets_it_and_the_download_has_it(ada):
    client = signed_in(ada)

    def post(body):
        return client.post("/api/v1/account/anonymity/", body, content_type="application/json")

    assert post({"anonymous": True}).json()["anonymous"] is True
    assert post({}).status_code == post({"anonymous": "perhaps"}).status_code == 400
    ada.refresh_from_db()
    assert personal_data.collect(ada, NOON)["account"]["anonymous"] is True
    assert client.get("/api/v1/account/data/").json()["account"]["anonymous"] is True
    assert post({"anonymous": False}).json()["anonymous"] is False


def test_passing_an_offer_by_never_gives_a_name_away(zed):
    anonymity.accept_offer(zed, False)
    zed.refresh_from_db()
    assert zed.stays_anonymous
