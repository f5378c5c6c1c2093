import pytest
from django.core.management import call_command
from django.utils import translation

from puzzles.core import screening
from puzzles.core.errors import Invalid
from puzzles.leagues import memberships
from puzzles.models.abuse import BlockedWords
from puzzles.models.site import SiteDetails
from puzzles.players.models import Player
from puzzles.races import joining
from tests.api_client import Api, assert_error
from tests.factories import NOON, PASSWORD, make_player
from tests.league_factories import make_league
from tests.race_factories import make_race

pytestmark = pytest.mark.usefixtures("db", "clock")

WORDS = "/admin/puzzles/sitedetails/blocked-words/"


@pytest.mark.parametrize("name", ["5 h 1 t", "Аdmin", "Anonymous", "token flip"])
def test_no_account_or_racer_can_take_a_blocked_or_reserved_name(name):
    page = Api().submit("/accounts/signup/", username=name, password1=PASSWORD)
    assert list(page.context["form"].errors) == ["username"]
    signed_up = Api().post("account/signup/", {"name": name, "password": PASSWORD})
    assert_error(signed_up, 400, "bad_name")
    ada = make_player()
    assert_error(Api(ada).post("account/name/", {"name": name}), 400, "bad_name")
    with pytest.raises(Invalid, match="Please choose another"):
        joining.join(make_player("bo"), make_race(ada), name, NOON)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("leagues/", {"name": "Sh1t list"}, "bad_name"),
        ("leagues/", {"name": "Office", "teams": ["Admin", "Sh1t"]}, "bad_team"),
        (
            "races/",
            {"name": "Sh1t race", "count": 1, "difficulty": "easy", "seconds": 60},
            "bad_name",
        ),
        ("submissions/", {"title": "Sh1t", "board": "bbwww/bwwww"}, "bad_title"),
    ],
)
def test_nothing_that_strangers_see_can_hold_a_blocked_word(path, body, code):
    refusal = Api(make_player()).post(path, body)
    assert_error(refusal, 400, code)
    assert "not allowed here" in refusal.json()["detail"]


def test_a_league_cannot_be_renamed_to_a_blocked_word():
    league = make_league(owner := make_player())
    with pytest.raises(Invalid, match="not allowed here"):
        memberships.rename(owner, league.pk, "Sh1t list")


def test_an_operator_can_make_an_admin_who_keeps_using_the_name():
    call_command("createsuperuser", username="admin", interactive=False)
    admin = Player.objects.get()
    assert Api(admin).post("account/name/", {"name": "Admin"}).status_code == 200
    admin.refresh_from_db()
    assert joining.join(admin, make_race(make_player()), "Admin", NOON).nickname == "Admin"


def test_the_sites_own_name_is_reserved():
    SiteDetails.objects.create(name="Café Flip")
    assert_error(Api(make_player()).post("account/name/", {"name": "cafeflip"}), 400, "bad_name")


def test_titles_are_reserved_in_every_language(settings, monkeypatch):
    settings.LANGUAGES = [("en", "English"), ("nl", "Nederlands")]
    catalogue = {("nl", "Admin"): "Beheerder"}
    monkeypatch.setattr(
        screening, "gettext", lambda text: catalogue.get((translation.get_language(), text), text)
    )
    assert screening.Screen.current().reserves("B3heerder")


def test_the_owners_list_replaces_the_standard_one(client):
    client.force_login(make_player("root", is_staff=True, is_superuser=True))
    assert "gilipollas" in client.get(WORDS).text
    assert "is not a word" in client.post(WORDS, {"words": "turnip, swede"}).text
    assert not BlockedWords.objects.exists()
    client.post(WORDS, {"words": " turnip \r\n\r\nturnip\r\n*swede*"})
    assert BlockedWords.objects.get().words == "turnip\n*swede*"
    browser = Api(make_player())
    assert_error(browser.post("account/name/", {"name": "Turn1p"}), 400, "bad_name")
    assert browser.post("account/name/", {"name": "gilipollas"}).status_code == 200
