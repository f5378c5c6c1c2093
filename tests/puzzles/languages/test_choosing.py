import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import translation

from puzzles.web.ranks import nth_place, rank_cell
from tests.factories import PASSWORD, make_daily, make_player
from tests.pupil_factories import client_of, make_class
from tokenflip_site.serving import refusals

pytestmark = pytest.mark.django_db


def language_of(client, accepted=None, path="/more/"):
    response = client.get(path, headers={"Accept-Language": accepted} if accepted else {})
    language = response["Content-Language"]
    assert f'<html lang="{language}" dir="{"rtl" if language == "ar" else "ltr"}"' in response.text
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))
    return language


def pick(client, language, **fields):
    return client.post("/language/", {"language": language, **fields})


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        (None, "en"),
        ("en-GB,de;q=0.9", "en"),
        ("es-MX", "es"),
        ("pt-PT", "pt-br"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("nl,fr;q=0.5,de;q=0.8", "de"),
        ("ar-EG", "ar"),
        ("ja;q=0,*", "en"),
        (";;nonsense", "en"),
    ],
)
def test_a_page_follows_the_browser(client, accepted, language):
    assert language_of(client, accepted) == language
    assert translation.get_language() == "en"


def test_the_sites_language_is_for_browsers_that_ask_for_none_of_ours(client, settings):
    settings.SITE_LANGUAGE = "fr"
    assert [language_of(client, accepted) for accepted in (None, "nl", "en")] == ["fr", "fr", "en"]


def test_a_visitors_choice_beats_the_browser_until_it_is_withdrawn(client):
    assert pick(client, "ja", next="/train/?x=1").url == "/train/?x=1"
    assert language_of(client, "de") == "ja"
    pick(client, "")
    assert language_of(client, "de") == "de"


@pytest.mark.parametrize("way_back", ["https://example.com/", "//example.com", "today", ""])
def test_the_picker_leads_only_to_this_site(client, way_back):
    assert pick(client, "ja", next=way_back).url == "/"


def test_a_language_that_we_lack_is_refused(client):
    assert pick(client, "nl").status_code == 400
    client.cookies["language"] = "nl"
    assert language_of(client, "de") == "de"


def test_an_accounts_choice_goes_to_its_other_devices_and_not_to_the_next_person():
    ada = make_player()
    tablet = client_of(ada)
    pick(tablet, "ar")
    assert language_of(client_of(ada), "de") == "ar"
    assert language_of(tablet, "de", "/no/such/page/") == "ar"
    assert tablet.get("/api/v1/me/").json()["language"] == "ar"
    tablet.post("/accounts/logout/")
    assert language_of(tablet, "de") == "de"


def test_a_choice_made_before_signing_up_follows_the_account(client):
    pick(client, "fr")
    client.post("/accounts/signup/", {"username": "ada", "password1": "a long tangle of words"})
    assert client.get("/api/v1/me/").json()["player"] == "ada"
    del client.cookies["language"]
    assert language_of(client, "de") == "fr"


def test_a_visitors_choice_is_not_saved_to_an_account_that_signs_in_after_them(client):
    ada = make_player()
    pick(client, "ar")
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert client.get("/api/v1/me/").json()["player"] == "ada"
    assert language_of(client_of(ada), "de") == "de"


@pytest.mark.parametrize(
    ("path", "headers", "language"),
    [
        ("/", {"HTTP_ACCEPT_LANGUAGE": "es"}, "es"),
        ("/", {"HTTP_ACCEPT_LANGUAGE": "es", "HTTP_COOKIE": "language=de"}, "de"),
        ("/api/v1/me/", {"HTTP_COOKIE": "language=de"}, "en"),
    ],
)
def test_a_busy_site_says_so_in_the_browsers_language(path, headers, language):
    response = refusals.response_to(
        {"PATH_INFO": path, **headers}, refusals.Busy(), is_health=False
    )
    assert response["Content-Language"] == language
    assert ("very busy" in response.text) == (language == "en")


def test_mail_follows_the_last_page_read_until_a_language_is_picked():
    ada = make_player()
    client = client_of(ada)

    def in_use():
        ada.refresh_from_db()
        return ada.language_in_use

    assert in_use() == "en"
    language_of(client, "de")
    client.get("/api/v1/me/")
    assert in_use() == "de"
    pick(client, "ja")
    language_of(client, "fr")
    assert in_use() == "ja"


def test_a_pupil_reads_the_classs_language_until_they_pick_another():
    teacher = make_player()
    league, (card,) = make_class(teacher, "Sam")
    pupil = client_of(card.player)
    assert language_of(pupil, "de") == "de"
    league.language = "es"
    league.save()
    pupil.cookies["language"] = "fr"
    assert (language_of(pupil, "de"), language_of(client_of(teacher), "de")) == ("es", "de")
    pick(pupil, "ar")
    assert language_of(pupil, "de") == "ar"


def test_the_api_is_translated_only_for_a_request_that_names_a_language(settings):
    settings.SITE_LANGUAGE = "fr"
    client = client_of(make_player(language="de"))
    plain = client.get("/api/v1/daily/2001-01-01/")
    asked = client.get("/api/v1/daily/2001-01-01/", headers={"Accept-Language": "es"})
    assert (plain["Content-Language"], asked["Content-Language"]) == ("en", "de")
    assert plain.json()["code"] == asked.json()["code"] == "not_found"
    assert plain.json()["detail"] != asked.json()["detail"]


def test_the_desk_and_the_commands_stay_in_english(settings, capsys):
    settings.SITE_LANGUAGE = "fr"
    owner = client_of(make_player(language="de", is_staff=True, is_superuser=True))
    page = owner.get("/admin/", headers={"Accept-Language": "es"})
    assert (page["Content-Language"], '<html lang="en"' in page.text) == ("en", True)
    call_command(
        "shell",
        command="from django.utils.translation import gettext; print(gettext('Play'))",
        verbosity=0,
    )
    assert capsys.readouterr().out == "Play\n"


def test_the_reused_front_page_is_never_another_visitors_language(settings, clock):
    settings.REUSE_FRONT_PAGE = True
    make_daily()
    client, seen = Client(), []
    for accepted, cookie in [("de", ""), ("fr", ""), ("de", "ja"), ("de", ""), ("fr", "")]:
        client.cookies.clear()
        client.cookies["language"] = cookie
        seen.append(language_of(client, accepted, "/"))
    assert seen == ["de", "fr", "ja", "de", "fr"]


@pytest.mark.parametrize(
    ("language", "places", "figure"),
    [("en", "1st 21st", "1,234"), ("de", "1. 21.", "1.234"), ("ja", "1位 21位", "1,234")],
)
def test_a_rank_is_written_as_each_language_writes_it(language, places, figure):
    with translation.override(language):
        assert f"{nth_place(1)} {nth_place(21)}" == places
        assert f"<b>{figure}</b>" in rank_cell(1234)
