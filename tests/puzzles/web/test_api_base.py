import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from puzzles.web.api.schema_view import SchemaView
from tests.api_client import assert_error

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("solve/", r'{"board": "bw/wb", "method": "\ud83d"}'),
        ("solve/", r'{"board": "bw/wb", "goal": "a\udc00"}'),
        ("solve/", r'{"board": {"\ud83d": [["\ud83d"]]}}'),
        ("practice/", r'{"width": 4, "height": 4, "difficulty": "\ud83d"}'),
    ],
)
def test_half_a_surrogate_pair_is_refused(client, path, body):
    refused = client.post(f"/api/v1/{path}", body, "application/json")
    assert_error(refused, 400, "invalid")
    assert "surrogate" in refused.json()["detail"]


def test_a_whole_pair_is_a_character(client):
    body = r'{"board": "bw/wb", "method": "\ud83d\ude00"}'
    assert "😀" in client.post("/api/v1/solve/", body, "application/json").json()["detail"]


def test_a_browser_that_blocks_cookies_is_told_to_allow_them():
    browser = Client(enforce_csrf_checks=True)
    refused = browser.post("/api/v1/practice/", {}, "application/json")
    assert_error(refused, 403, "csrf_failed")
    assert "allow cookies" in refused.json()["detail"].lower()


def test_the_schema_is_built_once_for_every_format(monkeypatch):
    builds = []

    class Generator:
        def get_schema(self, **_):
            builds.append(self)
            time.sleep(0.01)  # Lets the other threads in.
            return {"openapi": "3.0.3"}

    monkeypatch.setattr(SchemaView, "generator_class", Generator)
    monkeypatch.setattr(SchemaView, "_schema", None)
    monkeypatch.setattr(SchemaView, "_rendered", {})
    with ThreadPoolExecutor() as pool:
        paths = ["/api/schema/", "/api/schema/?format=json"] * 2
        *_, as_yaml, as_json = pool.map(lambda path: Client().get(path), paths)
    assert (as_yaml.text, as_json.json()) == ("openapi: 3.0.3\n", {"openapi": "3.0.3"})
    assert len(builds) == 1
