"""Walks every route as every kind of person, against the table of who may do what."""

from copy import deepcopy
from functools import cache

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve, reverse

from puzzles.web.limits.declaring import declared_on
from tests.access.people import ANYONE
from tests.access.who_may import WHO_MAY
from tests.access.world import World

# Django's own redirect from an object's old address, and its catch-all 404.
UNNAMED_ADMIN_ENDINGS = ("<path:object_id>/", "(?P<url>.*)$")


def walk(patterns, prefix="", namespace=""):
    for route in patterns:
        pattern = prefix + str(route.pattern)
        if isinstance(route, URLResolver):
            inner = f"{route.namespace}:" if route.namespace else namespace
            yield from walk(route.url_patterns, pattern, inner)
        elif route.name or not (namespace == "admin:" and pattern.endswith(UNNAMED_ADMIN_ENDINGS)):
            yield f"{namespace}{route.name}", pattern, tuple(route.pattern.regex.groupindex)


@cache
def routes():
    return list(walk(get_resolver().url_patterns))


def test_the_table_lists_every_route_and_no_other():
    listed = {name.removeprefix("POST:").removeprefix("DELETE:") for name in WHO_MAY}
    assert listed == {name for name, _, _ in routes()}


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    "actor",
    # The admin and the player, who owns everything, reach the SQL that the others do.
    [
        pytest.param(actor, marks=() if actor in ("admin", "player") else pytest.mark.one_database)
        for actor in sorted(ANYONE)
    ],
)
def test_each_person_gets_exactly_what_the_table_allows(actor, settings):
    settings.RATE_LIMITS = False
    world = World()
    client = world.client_of(actor)
    surprises = []
    for name, pattern, placeholders in routes():
        arguments = world.arguments(name, pattern)
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders})
        is_api = name.startswith("api:")
        answers = {
            method: try_once(client, method, url, world.body(name) if is_api else None)
            for method in (["GET", "POST", "DELETE"] if is_api else ["GET", "POST"])
        }
        answers = {
            method: answer for method, answer in answers.items() if answer.status_code != 405
        }
        assert answers, f"{name} takes no method"
        for method, answer in answers.items():
            may = actor in WHO_MAY.get(f"{method}:{name}", WHO_MAY[name])
            if is_refusal(answer) == may or (answer.status_code >= 500 and name != "healthz"):
                surprises.append(f"{method} {name}: {answer.status_code}")
    assert surprises == []


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
@pytest.mark.one_database
def test_every_route_that_writes_declares_its_rate_limit(settings):
    settings.RATE_LIMITS = False
    world = World()
    client = world.client_of("player")
    undeclared = []
    for name, pattern, placeholders in routes():
        arguments = world.arguments(name, pattern)
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders})
        if declared_on(resolve(url).func, writes=True) is None:
            answers = [try_once(client, method, url, None) for method in ("POST", "DELETE")]
            undeclared += [name] * any(answer.status_code != 405 for answer in answers)
    assert undeclared == []


def try_once(client, method, url, body):
    """Make a request, then undo whatever it did, signing out included."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        send = getattr(client, method.lower())
        if body and method == "POST":
            answer = send(url, body, content_type="application/json")
        else:
            answer = send(url)
        transaction.set_rollback(True)
    client.cookies = cookies
    return answer


def is_refusal(answer):
    destination = answer.headers.get("Location", "")
    return answer.status_code in (401, 403, 404) or destination.startswith(
        ("/accounts/login/", "/accounts/signup/", "/admin/login/")
    )
