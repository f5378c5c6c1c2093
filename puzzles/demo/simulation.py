"""Filling an empty site with simulated players, for a demo or a benchmark."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import islice, product
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import F, Max, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from puzzles.core import bulk, days, locks
from puzzles.core.errors import Conflict
from puzzles.daily import schedule
from puzzles.demo import simulated_training
from puzzles.demo.simulated_play import Habits, SimulatedDay
from puzzles.divisions import settling
from puzzles.models import Attempt, Daily
from puzzles.models.insights import DayTotal
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.standings import ranking

_COLOURS = "amber azure coral cream ebony hazel indigo ivory jade lilac ochre olive ruby slate teal"
_ANIMALS = "badger crane finch gecko hare heron ibis lynx marten newt otter owl puffin stoat wren"
_NAMES = [
    f"sim-{colour}-{animal}" for colour, animal in product(_COLOURS.split(), _ANIMALS.split())
]
Random(0).shuffle(_NAMES)
_ROWS_PER_INSERT = 50_000

# Takes a stage's name, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], object]


@transaction.atomic
def simulate(
    player_count: int,
    day_count: int,
    now: datetime,
    rng: Random,
    *,
    on_progress: Progress = lambda stage, done, total: None,
    turnout: Callable[[date, Habits], float] | None = None,
) -> int:
    """Add players who have played the days up to today. Returns how many attempts they made.

    Half are there from the first day, and the rest arrive on any. With a `turnout`, which gives a
    player's chance of playing on a day, all are there from the first.
    """
    locks.lock_everyone()
    if Player.objects.filter(is_simulated=False).exists():
        raise Conflict(
            "real_players",
            "This site has real players. Point TOKENFLIP_DATA_DIR at an empty folder for a demo.",
        )
    if connection.vendor == "sqlite":
        # Random ids land all over an index, and by default only 2 MB of it stays in memory.
        connection.cursor().execute("PRAGMA cache_size = -400000")
    today = days.date_at(now)
    dates = [today - timedelta(days=ago) for ago in reversed(range(day_count))]
    dailies = _publish(dates, on_progress)
    newcomers = _add_players(player_count, days.begins_at(dates[0]))
    crowd = {player_id: Habits.draw(rng) for player_id in newcomers}
    founders = dict(islice(crowd.items(), None if turnout else (len(crowd) + 1) // 2))
    arrivals = {pk: rng.choice(dates) for pk in crowd if pk not in founders}

    def chance(pk: int, day: date) -> float:
        if pk in arrivals and day <= arrivals[pk]:
            return day == arrivals[pk]
        return turnout(day, crowd[pk]) if turnout else crowd[pk].keenness

    made = 0
    for done, daily in enumerate(dailies, start=1):
        play = SimulatedDay(daily, now, rng)
        present = [pk for pk in crowd if rng.random() < chance(pk, daily.date)]
        for batch in bulk.batches(present, _ROWS_PER_INSERT):
            rows = [row for pk in batch if (row := play.attempt(pk, crowd[pk]))]
            bulk.insert(Attempt, rows)
            made += len(rows)
        on_progress("Playing", done, len(dailies))
    made += simulated_training.train(founders, days.begins_at(dates[0]), now, rng)
    made += simulated_training.rush(founders, days.begins_at(dates[0]), now, rng)
    on_progress("Training", 1, 1)
    _update_statistics()
    if arrivals:
        _date_arrivals(min(arrivals), now)
    latest = Attempt.objects.filter(player=OuterRef("pk")).values("player")
    started = Subquery(latest.annotate(latest=Max("started_at")).values("latest"))
    Player.objects.update(last_played_at=Coalesce(started, "date_joined"))
    # A worker may have counted these days while they were empty.
    DayTotal.objects.all().delete()
    ranking.rebuild(lambda done, total: on_progress("Ranking", done, total))
    _update_statistics()
    settling.replay_from(dates[0], now)
    on_progress("Settling divisions", 1, 1)
    _update_statistics()
    return made


def _publish(dates: list[date], on_progress: Progress) -> list[Daily]:
    dailies = []
    for day in dates:
        dailies.append(schedule.todays_daily(days.begins_at(day)))
        on_progress("Making puzzles", len(dailies), len(dates))
    return dailies


def _add_players(count: int, joined: datetime) -> list[int]:
    newest = Player.objects.aggregate(newest=Max("pk", default=0))["newest"]
    taken = set(Player.objects.values_list("name_key", flat=True))
    no_password = make_password(None)
    rows: list[dict[str, object]] = []
    for index in range(count + len(taken)):
        lap, place = divmod(index, len(_NAMES))
        name = f"{_NAMES[place]}-{lap + 1}" if lap else _NAMES[place]
        if (key := names.name_key(name)) not in taken:
            rows.append(
                {
                    "username": name,
                    "name_key": key,
                    "password": no_password,
                    "is_simulated": True,
                    "date_joined": joined,
                }
            )
    bulk.insert(Player, rows[:count])
    return list(Player.objects.filter(pk__gt=newest).order_by("pk").values_list("pk", flat=True))


def _date_arrivals(first_id: int, now: datetime) -> None:
    """Each joined with their first game: half before it, and half after playing it as a guest."""
    games = Attempt.objects.filter(player=OuterRef("pk")).order_by("started_at")
    late = Player.objects.filter(pk__gte=first_id).alias(half=F("pk") % 2)
    for half, moment in enumerate(("started_at", "ended_at")):
        joined = Coalesce(Subquery(games.values(moment)[:1]), Value(now))
        late.filter(half=half).update(date_joined=joined)


def _update_statistics() -> None:
    """Or PostgreSQL goes on planning its queries for the empty tables that it last saw."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
