"""A press passes through less middleware, and must be answered and refused just the same."""

import pytest
from django.conf import settings
from django.urls import resolve

from puzzles.models.site import SiteDetails
from puzzles.play import attempts
from tests.factories import NOON, make_daily, make_player
from tokenflip_site import wsgi

TOKEN = "a" * 32


def test_the_middleware_that_a_press_skips_is_the_sites():
    assert set(settings.MIDDLEWARE) > wsgi._FOR_PAGES


@pytest.mark.usefixtures("transactional_db", "clock")
@pytest.mark.parametrize(
    ("case", "status"),
    [("saved", 200), ("forged", 403), ("stranger", 404), ("private", 401), ("bad host", 400)],
)
def test_a_press_gets_the_answer_that_all_the_middleware_gives(client, rf, case, status):
    ada = make_player()
    path = f"/api/v1/attempts/{attempts.start_daily(ada, make_daily(), NOON).pk}/presses/"
    client.force_login(make_player("eve") if case == "stranger" else ada)
    session = "" if case == "private" else client.session.session_key
    SiteDetails.objects.create(is_private=case == "private")
    headers = {
        "Cookie": f"sessionid={session}; csrftoken={TOKEN}",
        "X-CSRFToken": "b" * 32 if case == "forged" else TOKEN,
        "Host": "other.test" if case == "bad host" else "localhost",
    }

    def press(route):
        request = rf.post(path, {"offset": 0, "cells": [1]}, "application/json", headers=headers)
        return wsgi.application(request.environ | {wsgi.ROUTE_KEY: route}, lambda *_: None)

    short, whole = press(resolve(path)), press(None)
    assert (short.status_code, short.content) == (status, whole.content)
    assert "X-Frame-Options" not in short
