"""How many queries the busiest requests take. benchmarks/request_costs.py times them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.divisions import settling
from puzzles.races import hosting, joining
from puzzles.runs import progress
from tests.api_client import Api
from tests.factories import NOON, days_ago, make_daily, make_player, play
from tests.race_factories import after, make_race

pytestmark = pytest.mark.usefixtures("db", "clock")


def counted(ask, *arguments):
    """Left out: the site's details, read once a second, and PostgreSQL's lock on the player."""
    with CaptureQueriesContext(connection) as queries:
        answer = ask(*arguments)
    left_out = ("puzzles_sitedetails", "pg_advisory")
    return answer, sum(not any(word in query["sql"] for word in left_out) for query in queries)


def test_a_races_presses(clock):
    ada = make_player()
    race = make_race(ada, boards=3)
    run_id = joining.join(ada, race, "", NOON).run_id
    hosting.start(ada, race, NOON)
    clock.move_to(after(1))
    board = progress.own_run(ada, run_id, after(1)).boards.first()
    api, path, cells = Api(ada), f"attempts/{board.attempt_id}/presses/", board.puzzle.solution
    api.get("me/")
    answer, queries = counted(api.post, path, {"offset": 0, "cells": cells[:1]})
    assert (answer.json()["state"], queries) == ("playing", 5)
    answer, queries = counted(api.post, path, {"offset": 0, "cells": cells})
    assert (len(answer.json()["run"]["attempts"]), queries) == (3, 22)


def test_a_dailys_result_at_par_with_its_division(client):
    ada = make_player()
    settling.settle(NOON)
    *_, attempt = (play(ada, make_daily(days_ago(ago))) for ago in (2, 1, 0))
    client.force_login(ada)
    client.get("/")
    answer, queries = counted(client.get, f"/attempts/{attempt.pk}/result/")
    assert ("in Spark" in answer.text, queries) == (True, 26)
