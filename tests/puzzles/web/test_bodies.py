import json

import pytest
from django.test import Client
from django.urls import reverse

from puzzles.web.limits.bodies import MAX_BYTES, MAX_BYTES_BY_ROUTE, MAX_DEPTH
from tests.api_client import assert_error
from tests.factories import make_player

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

BOARD = '{"board": "wbbb/wbbw/bbww/wwbb"}'


def solve(body, content_type="application/json"):
    return Client().generic("POST", "/api/v1/solve/", body, content_type)


def test_a_body_at_the_limit_is_read_and_one_byte_more_is_refused():
    assert solve(BOARD.ljust(MAX_BYTES)).json()["length"] == 3
    refused = solve(BOARD.ljust(MAX_BYTES + 1))
    assert_error(refused, 413, "too_large")
    assert "320 KiB" in refused.json()["detail"]


def test_an_oversized_body_is_refused_unread(client):
    # The test client raises an error if anything reads past the two bytes that are really there.
    refused = client.post("/accounts/login/", "{}", "application/json", CONTENT_LENGTH=10**12)
    assert refused.status_code == 413


def test_only_staff_may_send_a_large_puzzle_file(client):
    (route, limit), *others = MAX_BYTES_BY_ROUTE.items()
    assert others == []

    def status_for(size):
        return client.post(reverse(route), "a" * size, "text/plain").status_code

    assert status_for(MAX_BYTES + 1) == 413
    client.force_login(make_player(is_staff=True, is_superuser=True))
    assert status_for(limit) == 200
    assert status_for(limit + 1) == 413


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 30_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_deep_nesting_is_refused(depth, opening, closing):
    assert_error(solve(opening * depth + "1" + closing * depth), 400, "too_deep")


def test_nesting_up_to_the_limit_and_brackets_in_text_are_not_too_deep():
    assert solve("[" * MAX_DEPTH + "]" * MAX_DEPTH).json()["code"] == "invalid"
    assert solve(json.dumps({"board": "[" * 100})).json()["code"] != "too_deep"


@pytest.mark.parametrize("charset", ["zlib", "rot13", "hex", "utf-16", "nonsense"])
def test_no_declared_charset_causes_a_crash(charset):
    assert solve(BOARD, f"application/json; charset={charset}").status_code in (200, 400)


def test_too_many_form_fields_are_refused(client):
    refused = client.post("/accounts/login/", "a=1&" * 1001, "application/x-www-form-urlencoded")
    assert refused.status_code == 400
    assert "too many fields" in refused.text
