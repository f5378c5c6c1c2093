"""Who may sign up is the same for pages, the API and classes."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from puzzles.core import site
from puzzles.core.errors import Withheld
from puzzles.models.site import SiteDetails
from puzzles.players.models import Player
from puzzles.pupils import roster, takeover
from tests.desk import Desk, as_shown
from tests.factories import NOON, PASSWORD, TODAY, make_daily, make_player, play
from tests.league_factories import make_league
from tests.pupil_factories import make_class

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
DETAILS = "sitedetails_changelist"


@pytest.fixture
def desk():
    return Desk(make_player("olive", is_staff=True, is_superuser=True))


def save(desk, **fields):
    return desk.post(DETAILS, **as_shown(desk.get(DETAILS)) | fields)


def choose(sign_up, **more):
    SiteDetails.objects.update_or_create(defaults={"sign_up": sign_up, **more})


def signs_up_by_page(client, name="ann"):
    client.post(reverse("account_signup"), {"username": name, "password1": PASSWORD})
    return Player.objects.filter(username=name).exists()


def sign_up_by_api(**more):
    body = {"name": "bob", "password": PASSWORD, **more}
    return Client().post(reverse("api:signup"), body, content_type="application/json")


@pytest.mark.parametrize("rule", SiteDetails.SignUp.values)
def test_a_stranger_with_a_password_gets_in_only_where_sign_up_is_open(client, rule):
    choose(rule)
    answer = sign_up_by_api()
    assert signs_up_by_page(client) == (rule == "open")
    expected = (201, None) if rule == "open" else (403, "sign_up_closed")
    assert (answer.status_code, answer.json().get("code")) == expected


@pytest.mark.parametrize("is_private", [False, True])
def test_a_leagues_link_is_an_invitation(client, is_private):
    link = make_league(make_player()).get_invitation_url()
    choose("invitation", is_private=is_private)
    assert reverse("account_signup") in client.get(link, follow=True).text
    assert signs_up_by_page(client)
    assert client.get(link).status_code == 200
    assert sign_up_by_api(invitation="https://flip.example/leagues/join/ab12/").status_code == 403
    assert sign_up_by_api(invitation=f"https://flip.example{link}").status_code == 201


def test_the_owners_link_works_until_it_is_replaced(desk):
    page = save(desk, sign_up="invitation", is_private="on")
    link = re.search(r"http://testserver/invitation/\w+/", page.text)[0]
    early, late = Client(), Client()
    for client in (early, late):
        assert client.get(link).url == reverse("account_signup")
    assert signs_up_by_page(early)
    desk.post("new_invitation")
    assert link not in desk.get(DETAILS).text
    assert not signs_up_by_page(late, "late")


@pytest.mark.parametrize("rule", ["open", "invitation", "closed"])
def test_no_page_offers_a_sign_up_that_would_be_refused(client, rule):
    daily = make_daily()
    client.post(f"/api/v1/daily/{TODAY}/attempt/")
    play(Player.objects.get(is_guest=True), daily)
    choose(rule)
    paths = ["/", "/more/", "/compete/", "/leagues/", "/leaderboards/", "/me/", "/accounts/login/"]
    offering = [
        path for path in paths if 'href="/accounts/signup/' in client.get(path, follow=True).text
    ]
    assert offering == (paths if rule == "open" else [])


@pytest.mark.parametrize("rule", ["provider", "school"])
def test_the_provider_cannot_be_chosen_until_there_is_one(desk, settings, rule):
    settings.OIDC = None
    assert "This site has no provider" in save(desk, sign_up=rule).text
    assert site.details().sign_up == "open"


def test_an_owner_who_shuts_everyone_out_still_signs_in(desk, client):
    assert "private site from off to on" in save(desk, sign_up="closed", is_private="on").text
    client.post(reverse("admin:login"), {"username": "olive", "password": PASSWORD})
    assert client.get(reverse("admin:index")).status_code == 200


def test_a_class_is_no_way_round_the_rule():
    teacher = make_player()
    league, (card,) = make_class(teacher, "Ben")
    roster.offer_accounts(teacher, league.pk, [card.player.pk], is_offered=True)
    choose("school")
    assert len(roster.add(teacher, league.pk, ["Cy"], NOON)) == 1
    with pytest.raises(Withheld, match="cannot be handed over"):
        takeover.take(card.player, "ben", PASSWORD)


@pytest.mark.parametrize("rule", ["provider", "closed"])
def test_no_member_lets_a_stranger_in_with_a_pupils_card(rule):
    member = make_player()
    league, _ = make_class(member, "Ben")
    choose(rule, is_private=True)
    with pytest.raises(Withheld, match="not taking new accounts"):
        roster.add(member, league.pk, ["Di"], NOON)
