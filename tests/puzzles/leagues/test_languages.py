"""A league's own language, and what stays the same for readers of every language."""

import gettext
import re

import pytest
from django.test import Client
from django.utils import translation

from puzzles.leagues import tags, tasks, wording
from puzzles.leagues.tables import Result
from puzzles.models.league import League
from puzzles.models.races import Race
from puzzles.pupils.views import cards
from puzzles.races.description import describe_race
from tests.api_client import Api, assert_error
from tests.factories import NOON, at, days_ago, make_daily, make_player, play
from tests.league_factories import make_league
from tests.pupil_factories import client_of, make_class

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture(autouse=True)
def marked(monkeypatch):
    """Outside English, a message starts with its language, whatever the catalogues hold."""

    def in_language(catalogue, message):
        text = message.rpartition("\x04")[2]
        return message if catalogue.language() == "en" else f"{catalogue.language()}:{text}"

    monkeypatch.setattr(gettext.GNUTranslations, "gettext", in_language)
    yield
    tags._cell.cache_clear()


@pytest.fixture
def ada():
    return make_player("ada")


def set_language(owner, league, language):
    return Api(owner).post(f"leagues/{league.pk}/options/", {"language": language})


def test_a_new_class_starts_with_its_makers_language(ada):
    client, german = client_of(ada), {"Accept-Language": "de"}
    assert '<option value="de" selected>' in client.get("/leagues/?kind=class", headers=german).text
    client.post("/leagues/?kind=class", {"name": "5B", "language": "ar"}, headers=german)
    assert League.objects.get().language == "ar"
    ada.language = "fr"
    ada.save()
    assert Api(ada).post("leagues/", {"name": "Club"}).json()["language"] == "fr"


def test_an_owner_changes_and_clears_the_language(ada):
    league, client = make_league(ada), client_of(ada)
    for sent, kept in [("ja", "ja"), ("xx", "ja"), ("", "")]:
        client.post(f"/leagues/{league.pk}/options/", {"language": sent})
        assert League.objects.get().language == kept
    assert set_language(ada, league, "fr").json()["language"] == "fr"
    assert_error(set_language(ada, league, "xx"), 400, "invalid")
    assert '<option value="fr" selected>' in client.get(f"/leagues/{league.pk}/settings/").text


def test_a_chat_is_posted_to_in_its_leagues_language(ada, chat, clock):
    league = make_league(ada)
    play(ada, make_daily())
    set_language(ada, league, "es")
    Api(ada).post(f"leagues/{league.pk}/webhook/", {"url": chat.like_slack})
    clock.move_to(at(days_ago(-1), 1))
    tasks.post_to_chats()
    assert "es:par 5" in chat.texts[0]
    assert "|es:See the full table>" in chat.requests[0][1]["blocks"][1]["text"]["text"]
    assert translation.get_language() == "en"


def test_a_card_is_in_the_classs_language_and_leads_to_it(ada, monkeypatch):
    league, _ = make_class(ada)
    set_language(ada, league, "ar")
    monkeypatch.setattr(cards, "_qr_code", lambda link: link)
    made = client_of(ada).post(f"/leagues/{league.pk}/pupils/add/", {"make": "", "name": "Zoë"})
    assert '<html lang="en"' in made.text
    assert 'class="sheet card-sheet" lang="ar" dir="rtl"' in made.text
    assert "ar:Scan this" in made.text
    link, code = re.search(r'<img src="(http[^#"]+)#([^"]+)"', made.text).groups()
    pupil = Client(headers={"Accept-Language": "en"})
    for page in (pupil.get(link), pupil.post(link, {"code": "wrong"})):
        assert '<html lang="ar" dir="rtl"' in page.text
        assert 'action="/class/?language=ar"' in page.text
    assert pupil.post(link, {"code": code}).status_code == 302
    assert pupil.post("/class/logout/").url == "/class/?language=ar"
    assert '<html lang="en"' in pupil.get("/class/?language=xx").text


def test_a_worksheet_is_in_the_classs_language(ada):
    league, _ = make_class(ada, "Zoë")
    set_language(ada, league, "ar")
    order = {"title": "Monday", "count": 1, "difficulty": "easy"}
    work = Api(ada).post(f"leagues/{league.pk}/assignments/", order).json()
    page = client_of(ada).get(f"/leagues/{league.pk}/homework/{work['id']}/worksheet/").text
    around, sheet = page.split("<article")
    assert sheet.startswith(' class="sheet worksheet always-light" lang="ar" dir="rtl">')
    assert "ar:Make every token white." in sheet
    assert "ar:" not in around


def test_a_race_is_described_alike_in_every_language(ada):
    ada.stays_anonymous = True
    ada.save()
    Api(ada).post("races/", {"count": 1, "difficulty": "easy", "seconds": 60})
    race = Race.objects.get()
    with translation.override("de"):
        assert str(race) == "de:Race"
        described = describe_race(race, NOON)
    assert (described["name"], described["host"]) == ("Race", "Anonymous")


def test_a_seasons_cells_do_not_keep_their_first_readers_language():
    for language in ("de", "fr"):
        with translation.override(language):
            assert f"{language}:(not counted)" in tags.day_cells([Result(10, 50, counted=False)])


def test_names_are_listed_as_text():
    listed = wording.name_list(["a<b", "50%", "cy"])
    assert listed == "<bdi>a&lt;b</bdi>, <bdi>50%</bdi> and <bdi>cy</bdi>"


@pytest.mark.parametrize(
    ("points", "words"), [(1, "1 point"), (1.5, "1.5 points"), (1200.0, "1,200 points")]
)
def test_points_agree_with_their_number(points, words):
    assert wording.points_in_words(points) == words
