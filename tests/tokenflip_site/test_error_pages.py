import pytest
from django.test import Client

from tests.api_client import assert_error

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.urls("tests.tokenflip_site.faulty_urls"),
    pytest.mark.one_database,
]

CAUSES = {
    "bad_request": (400, lambda client, at: client.get(at, headers={"Host": "other.test"})),
    "permission_denied": (403, lambda client, at: client.get(f"{at}fail/403/")),
    "csrf_failed": (403, lambda client, at: client.post(f"{at}fail/500/")),
    "not_found": (404, lambda client, at: client.get(f"{at}no-such-thing/")),
    "too_large": (413, lambda client, at: client.post(f"{at}fail/500/", {"a": "a" * 400_000})),
    "throttled": (429, lambda client, at: client.get(f"{at}fail/429/")),
    "server_error": (500, lambda client, at: client.get(f"{at}fail/500/")),
    "unavailable": (503, lambda client, at: client.get(f"{at}fail/503/")),
}


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


@pytest.mark.parametrize("code", CAUSES)
def test_a_page_matches_the_site_and_the_api_keeps_its_shape(client, code):
    status, cause = CAUSES[code]
    page, answer = cause(client, "/"), cause(client, "/api/v1/")
    assert page.status_code == status
    assert f"Error {status}" in page.text
    assert "site-header" in page.text
    assert "no-store" in page["Cache-Control"]
    assert_error(answer, status, code)
    assert ("Retry-After" in page) == ("Retry-After" in answer) == (status in (429, 503))


@pytest.mark.parametrize("status", [500, 503])
def test_a_server_error_page_needs_no_database(client, django_assert_num_queries, status):
    client.cookies["sessionid"] = "a" * 32
    # The session is read for its language, before the view fails.
    with django_assert_num_queries(1):
        assert client.get(f"/fail/{status}/").status_code == status


def test_a_wrong_method_gets_a_page():
    answer = Client().post("/healthz")
    assert (answer.status_code, answer["Allow"]) == (405, "GET, HEAD")
    assert "does not take POST" in answer.text


@pytest.mark.parametrize("address", ["/", "/admin/login/", "/fail/500/", "/api/v1/daily/"])
def test_every_answer_carries_the_strict_policy(client, address):
    policy = client.get(address)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
