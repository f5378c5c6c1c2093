"""The simulated site that the moderation benchmark reads, written straight to its tables."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any
from uuid import UUID

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Count
from django.test import Client
from django.utils import timezone

from puzzles.core import bulk, days
from puzzles.models import Attempt, Daily, Puzzle, ScoreCount
from puzzles.players.models import Player

GUESTS, GIVING_UP, ASSISTED = 0.2, 0.05, 0.1
# The queue for review is as long as the moderators leave it, however old the site.
FAST_SOLVES = 40
PAR = 5
LOOKED_UP = 7


def migrate() -> Path:
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    connection.close()
    return Path(connection.settings_dict["NAME"])


@transaction.atomic
def fill(players: int, day_count: int, *, analyze: bool) -> tuple[Client, dict[str, Any]]:
    """Returns a moderator's client, and the values that the lists' addresses need."""
    rng, now = Random(1), timezone.now()
    names = (f"player {number:05}" for number in range(players))
    crowd = Player.objects.bulk_create(
        Player(username=name, name_key=name, is_guest=number != LOOKED_UP and rng.random() < GUESTS)
        for number, name in enumerate(names)
    )
    for number in range(1, day_count + 1):
        noon = now - timedelta(days=day_count - number)
        daily = _daily(number, noon)
        bulk.insert(Attempt, [_attempt(player, daily, noon, rng) for player in crowd])
    # The one player who is looked up has as many results on both sites, so that the pages match.
    Attempt.objects.filter(player=crowd[LOOKED_UP], daily__number__lte=day_count - 26).delete()
    oldest = Attempt.objects.filter(daily__number=1, ranked=True).values("pk")[:FAST_SOLVES]
    Attempt.objects.filter(pk__in=oldest).update(elapsed_ms=1000)
    counts = Attempt.objects.filter(ranked=True).values_list("daily", "score").annotate(Count("pk"))
    bulk.upsert(ScoreCount, ["daily_id", "score"], ["players"], list(counts))
    if analyze:
        connection.cursor().execute("ANALYZE")
    moderator = Player.objects.create_user("moderator", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderator"))
    client = Client(headers={"host": "localhost"})
    client.force_login(moderator)
    today = days.date_at(now)
    return client, {"today": today, "tomorrow": today + days.ONE_DAY, "player": crowd[LOOKED_UP].pk}


def is_empty(response: Any) -> bool:
    if response.status_code != 200:
        raise SystemExit(f"{response.request['PATH_INFO']} answered {response.status_code}")
    if response["Content-Type"] == "application/json":
        return not response.json()["results"]
    return 'id="result_list"' not in response.text


def _daily(number: int, noon: datetime) -> Daily:
    puzzle = Puzzle.objects.create(width=5, height=5, key=str(number), par=PAR)
    return Daily.objects.create(
        date=days.date_at(noon), puzzle=puzzle, key=puzzle.key, number=number
    )


def _attempt(player: Player, daily: Daily, noon: datetime, rng: Random) -> dict[str, Any]:
    is_solved, is_assisted = rng.random() > GIVING_UP, rng.random() < ASSISTED
    elapsed = timedelta(seconds=rng.uniform(20, 300))
    started_at = noon + timedelta(microseconds=rng.randrange(10**9))
    score = PAR + 2 * rng.randrange(5)
    return {
        "id": UUID(int=rng.getrandbits(128)),
        "player_id": player.pk,
        "puzzle_id": daily.puzzle_id,
        "daily_id": daily.pk,
        "kind": Attempt.Kind.FIRST,
        "presses": list(range(score)),
        "score": score,
        "state": Attempt.State.SOLVED if is_solved else Attempt.State.GIVEN_UP,
        "assisted": is_assisted,
        "started_at": started_at,
        "ended_at": started_at + elapsed,
        "elapsed_ms": elapsed // timedelta(milliseconds=1),
        "on_time": True,
        "ranked": is_solved and not is_assisted and not player.is_guest,
    }
