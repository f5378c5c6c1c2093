"""The half of the homework benchmark that runs inside a site's own Django shell."""

import json
import re
import statistics
import time
from random import Random

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from puzzles.homework import assignments, contents
from puzzles.leagues import memberships
from puzzles.models import Attempt
from puzzles.players.models import Player
from puzzles.pupils import roster

ROUNDS = 5


def grids(*sizes):
    print(json.dumps([_measure(*size) for size in sizes]))


def _measure(pupil_count, board_count):
    """For each way to read the grid, its queries and its median CPU in milliseconds."""
    now, teacher = timezone.now(), Player.objects.create_user(f"teacher{pupil_count}")
    league = memberships.create(teacher, "Simulated class", "week", now, kind="class").league
    cards = roster.add(teacher, league.pk, [f"Child {n}" for n in range(pupil_count)], now)
    boards = contents.fresh(board_count, "easy", now)
    work = assignments.create(teacher, league.pk, assignments.Details("Work"), boards, now)
    Attempt.objects.bulk_create(_tries(cards, boards.puzzles, now), batch_size=500)
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(teacher)
    page = work.get_absolute_url()
    seen = ".".join(re.findall('data-version="(.+?)"', client.get(page).text))
    addresses = {
        "Page": page,
        "Poll": reverse("assignment_changes", args=[league.pk, work.pk], query={"seen": seen}),
        "CSV": reverse("assignment_csv", args=[league.pk, work.pk]),
        "API": reverse("api:assignment", args=[work.pk]),
    }
    return {name: _cost(client, address) for name, address in addresses.items()}


def _tries(cards, puzzles, now):
    """Every pupil has tried every board, and gave up on one in five."""
    rng = Random(1)
    for card in cards:
        for puzzle in puzzles:
            presses = [0, 0] * rng.randrange(4) + puzzle.solution
            is_solved = rng.random() < 0.8
            yield Attempt(
                player=card.player,
                puzzle=puzzle,
                kind=Attempt.Kind.HOMEWORK,
                presses=presses if is_solved else presses[:1],
                score=puzzle.par + (len(presses) - puzzle.par) // 2 if is_solved else 1,
                state=Attempt.State.SOLVED if is_solved else Attempt.State.GIVEN_UP,
                started_at=now,
                ended_at=now,
            )


def _cost(client, address):
    costs, counts = [], []
    for _ in range(ROUNDS):
        with CaptureQueriesContext(connection) as queries:
            started = time.process_time()
            answer = client.get(address)
            costs.append(1000 * (time.process_time() - started))
        assert answer.status_code == 200, address
        counts.append(len(queries))
    # The fewest, since a process also reads the site's details once a second.
    return min(counts), statistics.median(costs)
