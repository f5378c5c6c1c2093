"""A guest is merged, or an account deleted, while one of their requests is under way."""

from copy import copy, deepcopy

import pytest
from django.contrib.sessions.models import Session
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from puzzles.accounts import guests, lifecycle
from puzzles.core import locks
from puzzles.players.models import Player
from tests.access.test_routes import routes
from tests.access.who_may import WHO_MAY
from tests.access.world import World
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_daily, make_player


class Interruption:
    """Does something once, just before the first query that `is_due` picks."""

    def __init__(self, action, is_due):
        self.action, self.is_due = action, is_due
        self.queries, self.happened = [], False

    def __call__(self, execute, sql, *rest):
        if not self.happened and self.is_due(sql, self.queries):
            self.happened = True
            self.action()
        self.queries.append(sql)
        return execute(sql, *rest)


def once_identified(sql, earlier):
    return any(f'FROM "{Player._meta.db_table}"' in query for query in earlier[-1:])


def before_writing(sql, earlier):
    return sql.startswith(("SAVEPOINT", "INSERT", "UPDATE", "DELETE"))


def fault_in(client, method, url, body, interruption):
    """What is wrong with the answer, or with the rows that it leaves."""
    with transaction.atomic():
        kept = deepcopy(client.cookies)
        with connection.execute_wrapper(interruption):
            arguments = (body, "application/json") if body and method == "post" else ()
            answer = getattr(client, method)(url, *arguments)
        client.cookies = kept
        fault = answer.status_code if answer.status_code >= 500 else None
        try:
            # A real request would check these as it commits.
            if interruption.happened and not connection.needs_rollback:
                connection.check_constraints()
        except IntegrityError:
            fault = "a row of a player who has gone"
        transaction.set_rollback(True)
    return fault


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize("actor", ["guest", pytest.param("player", marks=pytest.mark.one_database)])
def test_every_route_copes_with_its_caller_vanishing(actor, settings):
    settings.RATE_LIMITS = False
    world = World()
    client = world.client_of(actor)
    client.raise_request_exception = False
    caller = world.people.get(actor) or Player.objects.get(is_guest=True)

    def vanish():
        if caller.is_guest:
            guests.merge(copy(caller), world.people["outsider"], NOON)
        else:
            lifecycle.delete_account(copy(caller), NOON)

    faults, interrupted = [], 0
    for name, pattern, placeholders in routes():
        if actor not in WHO_MAY[name] or name == "healthz":
            continue
        arguments = world.arguments(name, pattern)
        url = reverse(name, kwargs={key: arguments[key] for key in placeholders})
        body = world.body(name) if name.startswith("api:") else None
        moments = {"get": once_identified, "post": before_writing, "delete": before_writing}
        for method, is_due in moments.items():
            interruption = Interruption(vanish, is_due)
            if fault := fault_in(client, method, url, body, interruption):
                faults.append(f"{method} {name}: {fault}")
            interrupted += interruption.happened
    assert not faults, "\n".join(faults)
    assert interrupted > 50


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("rush/", {}),
        ("training/next/", {}),
        ("races/", {"boards": ["bb/bw"], "seconds": 60}),
        ("offline/attempts/", {"id": "6f1c1f0e-52a5-4d0b-9d54-0c6a3b7e2a11", "board": "bb/bw"}),
        ("account/name/", {"name": "Another"}),
    ],
)
def test_the_answer_names_the_cause(path, body):
    ada = make_player()
    api = Api(ada)
    deletion = Interruption(lambda: lifecycle.delete_account(ada, NOON), before_writing)
    with connection.execute_wrapper(deletion):
        assert_error(api.post(path, body), 409, "other_player")


@pytest.mark.usefixtures("transactional_db", "clock")
def test_a_write_that_takes_no_lock_gets_the_same_answer(monkeypatch):
    ada, daily = make_player(), make_daily()
    api = Api(ada)
    monkeypatch.setattr(locks, "lock_player", lambda player: None)
    deletion = Interruption(Player.objects.all().delete, once_identified)
    with connection.execute_wrapper(deletion):
        assert_error(api.post(f"daily/{daily.date}/attempt/"), 409, "other_player")


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
def test_a_session_that_another_tab_has_ended_gets_the_same_answer():
    api = Api()
    api.start(make_daily())
    sign_in = Interruption(Session.objects.all().delete, once_identified)
    with connection.execute_wrapper(sign_in):
        assert_error(api.post("rush/"), 409, "other_player")
