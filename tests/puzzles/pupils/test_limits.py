import re

import pytest
from django.db import IntegrityError
from django.urls import resolve, reverse

from puzzles.divisions import members
from puzzles.models.divisions import Seat
from puzzles.players.models import Player
from puzzles.pupils.views import limits
from tests.api_client import Api, assert_error
from tests.factories import make_daily, make_player, play
from tests.league_factories import make_league
from tests.pack_factories import make_pack
from tests.pupil_factories import client_of, make_class
from tests.race_factories import make_race


def test_the_account_cannot_be_changed_or_taken_outside_the_class(teacher, league, zoe):
    api = Api(zoe.player)
    for path in (
        *(f"account/{part}/" for part in ("name", "anonymity", "email", "password", "tokens")),
        *("account/delete/", "account/divisions/", "account/reminder/"),
        *("leagues/", "races/", "submissions/", f"leagues/{league.pk}/leave/"),
        f"invitations/{make_league(teacher).invite_code}/",
        f"races/{make_race(teacher).code}/join/",
    ):
        assert_error(api.post(path), 403, "pupil")


@pytest.mark.parametrize(
    "change",
    [{"stays_anonymous": False}, {"email": "z@example.org"}, {"password": "x"}, {"is_staff": True}],
)
def test_the_database_holds_the_limits_too(zoe, change):
    with pytest.raises(IntegrityError):
        Player.objects.filter(pk=zoe.player.pk).update(**change)


def test_not_even_a_superuser_gives_a_pupil_a_password(zoe):
    client = client_of(make_player("root", is_staff=True, is_superuser=True))
    page = reverse("admin:players_player_change", args=[zoe.player.pk])
    assert client.get(page).status_code == 200
    for url in (page, page.replace("change/", "password/")):
        assert client.post(url).status_code == 403


def test_a_pupil_is_ranked_anonymously_and_joins_no_division(zoe):
    daily = make_daily()
    play(zoe.player, daily)
    (row,) = Api().get(f"daily/{daily.date}/leaderboard/").json()["results"]
    assert (row["player"], row["player_id"]) == ("Anonymous", None)
    assert not members.takes_part(zoe.player)
    assert not Seat.objects.exists()


def test_a_pack_offers_a_pupil_no_race_to_host(teacher, zoe):
    url = make_pack(1).get_absolute_url()
    assert "Host a race" in client_of(teacher).get(url).text
    assert "Host a race" not in client_of(zoe.player).get(url).text


def test_another_classs_page_leads_a_pupil_to_their_own(teacher, zoe):
    other, _ = make_class(teacher, name="Class 6A")
    page = client_of(zoe.player).get(other.get_absolute_url())
    assert page.status_code == 404
    assert "Go to my class" in page.text
    assert "invitation link" not in page.text


def test_a_pupils_pages_link_to_nothing_that_is_closed_to_them(league, zoe):
    client, home = client_of(zoe.player), league.get_absolute_url()
    result = play(zoe.player, make_daily()).get_absolute_url()
    for url in (home, f"{home}races/", f"{home}members/", result, "/more/", "/compete/", "/races/"):
        page = client.get(url, follow=True).text
        for method, path in re.findall(r'<(a|form)\b[^>]* (?:href|action)="(/[^"?#]*)', page):
            route = resolve(path).view_name
            is_closed = limits.is_closed("GET" if method == "a" else "POST", path, route)
            assert not is_closed or route == "account_settings", f"{url} leads to {path}"
