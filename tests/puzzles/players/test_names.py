import pytest
from django.core.management import CommandError, call_command

from puzzles.accounts.views.adapters import AccountAdapter
from puzzles.players.models import Player
from puzzles.players.names import NAME_TAKEN
from tests.api_client import Api, assert_error
from tests.factories import PASSWORD, make_player

pytestmark = pytest.mark.usefixtures("db")

same_names = pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("ada", "ADA"),
        ("Zoë", "ZOE\u0308"),
        ("Дмитрий", "дМИТРИЙ"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Straße", "STRASSE"),
        ("Արամ", "ԱՐԱՄ"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("ada", "ａｄａ"),
        ("ada", "a\u200dda"),
        ("ada", "ada\U000e0100"),
        ("ada l", " Ada   L "),
    ],
)


def sign_up(name):
    return Api().submit("/accounts/signup/", username=name, password1=PASSWORD)


@same_names
def test_sign_up_refuses_another_spelling_of_a_name(name, twin):
    make_player(name)
    assert sign_up(twin).context["form"].errors == {"username": [NAME_TAKEN]}


@same_names
def test_renaming_refuses_another_spelling_of_a_name(name, twin):
    make_player(name)
    browser = Api(make_player("other"))
    assert browser.submit("/accounts/", name=twin).context["form"].errors == {"name": [NAME_TAKEN]}
    assert_error(browser.post("account/name/", {"name": twin}), 409, "name_taken")
    assert browser.get("account/").json()["name"] == "other"


@same_names
def test_createsuperuser_refuses_another_spelling_of_a_name(name, twin):
    make_player(name)
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username=twin, interactive=False)


@same_names
def test_any_spelling_signs_in(name, twin):
    make_player(name)
    browser = Api()
    browser.submit("/accounts/login/", login=twin, password=PASSWORD)
    assert browser.get("account/").json()["name"] == name


@pytest.mark.parametrize(
    "name", ["李小龍", "محمد", "प्रिया", "김민준", "สมชาย", "علی\u200cرضا", "O’Neil"]
)
def test_a_name_in_any_script_signs_up_and_is_shown(name):
    browser = Api()
    browser.submit("/accounts/signup/", username=name, password1=PASSWORD)
    assert f"<bdi>{name}</bdi>" in browser.client.get("/accounts/logout/").text


@pytest.mark.parametrize(
    "name", ["<b>", "=1+1", "a\u202eb", "...", "\u3164", "x" * 31, "ﷺ" * 2, "guest:1", "You", "a\0"]
)
def test_an_unusable_name_is_refused_everywhere(name):
    assert list(sign_up(name).context["form"].errors) == ["username"]
    assert Api(make_player()).post("account/name/", {"name": name}).status_code == 400
    with pytest.raises(CommandError):
        call_command("createsuperuser", username=name.replace("\0", "\1"), interactive=False)


def test_a_name_that_grows_when_folded_still_fits():
    assert sign_up("ᾷ" * 30).status_code == 302


def test_a_player_can_change_the_case_of_their_name_and_frees_an_old_one():
    browser = Api(make_player("ada"))
    assert browser.post("account/name/", {"name": "Ada"}).json()["name"] == "Ada"
    browser.submit("/accounts/", name="Lovelace")
    assert sign_up("ada").status_code == 302
    assert Api().submit("/accounts/login/", login="lovelace", password=PASSWORD).status_code == 302


def test_a_name_taken_after_the_form_checked_it_is_a_form_error(monkeypatch):
    check = AccountAdapter.clean_username

    def check_then_lose_the_race(adapter, name):
        checked = check(adapter, name)
        make_player("ADA")
        return checked

    monkeypatch.setattr(AccountAdapter, "clean_username", check_then_lose_the_race)
    assert sign_up("ada").context["form"].errors == {"username": [NAME_TAKEN]}
    assert Player.objects.get().username == "ADA"
