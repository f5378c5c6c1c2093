"""Whoever holds a lost passkey or a provider's identity is shut out once it is removed."""

import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.utils.crypto import salted_hmac

from puzzles.accounts import lifecycle, ways_in
from puzzles.core.errors import Conflict, Withheld
from puzzles.moderation import renaming
from puzzles.players.models import Player
from tests.api_client import Api
from tests.factories import NOON, PASSWORD, make_player
from tests.token_client import Script
from tokenflip_site.sign_in_provider import Provider

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada(settings):
    settings.OIDC = Provider("https://id.example", "site", "secret", "Acme")
    ada = make_player("ada")
    ways_in.add_passkey(ada, {}, "Old phone")
    SocialAccount.objects.create(user=ada, uid=f"{settings.OIDC.identity_prefix}1")
    return ada


@pytest.fixture
def root():
    return make_player("root", is_staff=True, is_superuser=True)


def is_in(caller):
    return caller.get("account/").status_code == 200


def with_token(browser):
    made = browser.post("account/tokens/", {"name": "bot", "password": PASSWORD})
    return Script(made.json()["token"])


def removal(player, way):
    return {"way": way, "passkey": ways_in.passkeys_of(player).get().pk}


def at_desk(browser, player, **fields):
    answer = browser.submit(f"/admin/players/player/{player.pk}/sign-out/", **fields)
    return browser.client.get(answer.url)


@pytest.mark.parametrize("way", ["password", "passkey", "provider"])
def test_removing_a_way_in_ends_other_sessions_and_tokens(ada, way):
    here, lost = Api(ada), Api(ada)
    script = with_token(lost)
    here.submit("/accounts/confirm/", password=PASSWORD)
    here.submit("/accounts/ways-in/", **removal(ada, way))
    assert [is_in(here), is_in(lost), is_in(script)] == [True, False, False]


def test_removing_what_has_already_gone_signs_nobody_out(ada):
    other = Api(ada)
    ways_in.remove_passkey(ada, 0)
    assert is_in(other)


@pytest.mark.parametrize(("way", "left"), [("passkey", 2), ("provider", 2), ("", 3)])
def test_an_owner_removes_a_way_in_or_only_signs_the_account_out(ada, root, way, left):
    lost, desk = Api(ada), Api(root)
    script = with_token(lost)
    assert "Old phone" in desk.client.get(f"/admin/players/player/{ada.pk}/change/").text
    at_desk(desk, ada, **removal(ada, way))
    assert [is_in(desk), is_in(lost), is_in(script)] == [True, False, False]
    assert ways_in.count(ada) == left
    assert LogEntry.objects.get().user == root
    assert lifecycle.authenticate("ada", PASSWORD) == ada


def test_an_owner_sets_a_password_before_removing_the_last_way_in(ada, root):
    ways_in.remove_password(ada)
    ways_in.unlink(ada)
    assert "Set a password first" in at_desk(Api(root), ada, **removal(ada, "passkey")).text
    assert ways_in.count(ada) == 1


def test_an_owner_who_signs_themselves_out_everywhere_keeps_this_browser(root):
    here, lost = Api(root), Api(root)
    at_desk(here, root)
    assert [is_in(here), is_in(lost)] == [True, False]


def test_sessions_of_earlier_releases_still_match(ada):
    salt = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
    stored = salted_hmac(salt, ada.password, algorithm="sha256").hexdigest()
    assert ada.get_session_auth_hash() == stored


def test_the_only_superuser_cannot_go_for_having_no_password(root):
    ways_in.add_passkey(root, {})
    ways_in.remove_password(root)
    with pytest.raises(Conflict, match="without a superuser"):
        lifecycle.delete_account(root, NOON)


def test_a_switched_off_account_is_told_so_under_its_reset_name_too(ada, root):
    renaming.reset(root, [ada.pk], "Rude")
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    with pytest.raises(Withheld, match="switched off"):
        lifecycle.authenticate("ada", PASSWORD)
