import io
import logging

import pytest
from django.test import Client

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.urls("tests.tokenflip_site.faulty_urls"),
    pytest.mark.one_database,
]

KEY = "Zx81-private-key"


@pytest.fixture
def log():
    """What the site's own handler writes."""
    handler = logging._handlers["stdout"]
    written = io.StringIO()
    original, handler.stream = handler.stream, written
    yield written.getvalue
    handler.stream = original


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


def test_a_crash_is_logged_with_its_route_and_traceback_but_no_secret(client, log):
    client.get(f"/fail/500/{KEY}/?next={KEY}")
    assert "/fail/<kind>/<key>/" in log()
    assert "ValueError: Could not use *** at postgres://me:***@127.0.0.1/site" in log()
    assert KEY not in log()


def test_a_refused_form_logs_neither_its_address_nor_where_it_came_from(client, log):
    referer = f"https://localhost/fail/403/{KEY}-2/"
    client.post(f"/fail/403/{KEY}/", secure=True, headers={"Referer": referer})
    assert "Referer checking failed - https://localhost does not match" in log()
    assert "private" not in log()


def test_the_request_log_names_routes(client, log, settings):
    settings.LOG_REQUESTS = True
    client.get(f"/fail/403/{KEY}/?again={KEY}")
    client.get(f"/mistyped/{KEY}/")
    assert "GET /fail/<kind>/<key>/ 403" in log()
    assert "GET (no such route) 404" in log()
    assert KEY not in log()


def test_an_unknown_host_costs_one_line(client, log):
    client.get("/", headers={"Host": "other.test"})
    (line,) = log().splitlines()
    assert "add 'other.test' to TOKENFLIP_ALLOWED_HOSTS" in line


def test_the_secret_key_is_masked(log, settings):
    logging.getLogger("puzzles").warning("The key is %s", settings.SECRET_KEY)
    assert log().endswith("The key is ***\n")
