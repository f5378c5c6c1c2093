import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from puzzles.accounts import tokens
from puzzles.models.token import ApiToken
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import NOON, PASSWORD, make_daily, make_player
from tests.token_client import Script

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_token_is_shown_once_and_stored_nowhere():
    browser = Api(make_player())
    made = browser.submit("/accounts/tokens/", name="My bot", password=PASSWORD)
    (secret,) = re.findall(r"tokenflip_[0-9a-f]{48}", made.text)
    assert "no-store" in made["Cache-Control"]
    assert Script(secret).get("account/").json()["name"] == "ada"

    reloaded = browser.submit("/accounts/tokens/", name="My bot", password=PASSWORD)
    assert "already have a token with that name" in reloaded.text
    stored = [ApiToken.objects.values().get(), *(it.get_decoded() for it in Session.objects.all())]
    for place in (reloaded.text, browser.get("account/tokens/").text, str(stored)):
        assert secret[-12:] not in place


def test_a_token_plays_with_no_cookie_or_csrf():
    daily = make_daily()
    issued = Api(make_player()).post("account/tokens/", {"name": "bot", "password": PASSWORD})
    script = Script(issued.json()["token"])
    attempt = script.post(f"daily/{daily.date}/attempt/").json()
    presses = {"offset": 0, "cells": daily.puzzle.solution}
    assert script.post(f"attempts/{attempt['id']}/presses/", presses).json()["ranked"]
    assert not script.client.cookies


def test_a_token_opens_no_page():
    assert Script.of(make_player()).client.get("/accounts/").status_code == 302


@pytest.mark.parametrize("header", ["Bearer", "Bearer wrong", "bearer é a", "Token {}", "{}"])
def test_a_bad_token_is_refused_even_beside_a_good_session(header):
    ada = make_player()
    headers = {"Authorization": header.format(Script.of(ada).secret)}
    response = Api(ada).client.get("/api/v1/daily/", headers=headers)
    assert_error(response, 401, "bad_token")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_proxys_own_sign_in_is_ignored_and_skips_no_csrf_check():
    client, headers = Api(make_player()).client, {"Authorization": "Basic dTpw"}
    assert client.get("/api/v1/account/", headers=headers).status_code == 200
    assert_error(client.post("/api/v1/leagues/", headers=headers), 403, "csrf_failed")


def test_only_its_owner_revokes_a_token():
    ada = make_player()
    first, second = Script.of(ada), Script.of(ada)
    first_id, second_id = sorted(ada.api_tokens.values_list("pk", flat=True))
    stranger = Script.of(make_player("eve"))
    for token_id in (first_id, 10**30):
        assert_error(stranger.delete(f"account/tokens/{token_id}/"), 404, "not_found")

    assert second.delete(f"account/tokens/{first_id}/").status_code == 204
    assert_error(first.get("account/"), 401, "bad_token")
    Api(ada).submit(f"/accounts/tokens/{second_id}/revoke/")
    assert_error(second.get("account/"), 401, "bad_token")


def test_a_switched_off_account_loses_its_tokens_use():
    script = Script.of(make_player())
    Player.objects.update(is_active=False)
    assert_error(script.get("account/"), 401, "bad_token")


def test_use_is_noted_once_an_hour(clock):
    script = Script.of(make_player())
    for minutes, noted in ((0, 0), (59, 0), (60, 60)):
        clock.move_to(NOON + timedelta(minutes=minutes))
        script.get("account/")
        assert ApiToken.objects.get().last_used_at == NOON + timedelta(minutes=noted)


def test_tokens_are_limited_in_number():
    ada = make_player()
    scripts = [Script.of(ada) for _ in range(tokens.MAX_TOKENS)]
    response = scripts[0].post("account/tokens/", {"name": "more", "password": PASSWORD})
    assert_error(response, 409, "too_many_tokens")


def test_the_schema_describes_both_ways_to_sign_in():
    schemes = SchemaGenerator().get_schema(public=True)["components"]["securitySchemes"]
    assert schemes["token"]["scheme"] == "bearer"
    assert schemes["session"]["name"] == "sessionid"


def test_making_tokens_with_the_right_password_never_counts_as_guessing_it():
    browser = Api(make_player())
    for number in range(12):
        made = browser.submit("/accounts/tokens/", name=f"Bot {number}", password=PASSWORD)
        assert made.status_code == 201


def test_a_password_set_from_the_command_line_revokes_tokens(monkeypatch):
    script = Script.of(make_player())
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a-new-long-password")
    call_command("changepassword", "ada", stdout=StringIO())
    assert_error(script.get("account/"), 401, "bad_token")


def test_rehashing_the_same_password_keeps_tokens():
    ada = make_player()
    script = Script.of(ada)
    # Django rehashes, at the next check, a password whose salt it finds too short.
    ada.password = weak = make_password(PASSWORD, salt="shortsalt")
    ada.save()
    assert ada.check_password(PASSWORD)
    assert Player.objects.get().password != weak
    assert script.get("account/").status_code == 200
