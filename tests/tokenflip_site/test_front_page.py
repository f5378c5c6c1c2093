import gzip
from datetime import timedelta

import pytest
from django.test import Client

from tests.factories import TODAY, at, make_daily, make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def client(settings, clock):
    """One web process: its middleware lasts as long as the client does."""
    settings.REUSE_FRONT_PAGE = True
    make_daily()
    return Client(enforce_csrf_checks=True)


def visit_as_newcomer(client, **options):
    client.cookies.clear()
    return client.get("/", **options)


def test_a_second_newcomer_gets_the_same_page_without_a_query(client, django_assert_num_queries):
    first = visit_as_newcomer(client)
    with django_assert_num_queries(0):
        second = visit_as_newcomer(client)
    assert (second.content, dict(second.headers)) == (first.content, dict(first.headers))
    assert "Content-Security-Policy" in second.headers


def test_the_reused_page_is_what_that_newcomer_would_have_been_drawn(client):
    visit_as_newcomer(client)
    assert visit_as_newcomer(client).content == Client().get("/").content


def test_each_newcomer_gets_a_csrf_cookie_of_their_own_that_works(client):
    cookies = [visit_as_newcomer(client).cookies["csrftoken"].copy() for _ in range(3)]
    assert len({cookie.value for cookie in cookies}) == 3
    assert dict(cookies[0]) == dict(cookies[2])
    token = client.get("/").cookies["csrftoken"].value
    assert token == cookies[2].value
    started = client.post(f"/api/v1/daily/{TODAY}/attempt/", headers={"X-CSRFToken": token})
    assert started.status_code == 200


def test_a_players_page_is_neither_reused_nor_kept(client):
    ada = make_player("ada-lovelace")
    visit_as_newcomer(client)
    client.force_login(ada)
    assert "ada-lovelace" in client.get("/").text
    assert "ada-lovelace" not in visit_as_newcomer(client).text


def test_the_page_changes_at_midnight(client, clock):
    midnight = at(TODAY + timedelta(days=1), 0)
    clock.move_to(midnight - timedelta(milliseconds=1))
    assert "Puzzle 1" in visit_as_newcomer(client).text
    clock.move_to(midnight)
    assert "Puzzle 2" in visit_as_newcomer(client).text


def test_compression_and_the_host_check_still_apply(client):
    plain = visit_as_newcomer(client)
    for _ in range(2):
        packed = visit_as_newcomer(client, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.content) == plain.content
    assert visit_as_newcomer(client, headers={"Host": "other.test"}).status_code == 400
