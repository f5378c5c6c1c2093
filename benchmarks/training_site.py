"""The simulated sites that the training benchmark reads."""

import time
from dataclasses import dataclass
from random import Random

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from puzzles.core import bulk
from puzzles.demo import simulated_training
from puzzles.models import Attempt, Puzzle
from puzzles.models.training import Encounter, PoolBoard
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.training import dealing, pool
from puzzles.training.levels import LEVELS, starting_rating

PLAYERS, BOARDS_EACH = 100, 30
SKILL, SKILL_SPREAD = 1600, 300
# One board in three is this much harder or easier than its effort says. The rest are near it.
WRONG_BY, USUAL_ERROR = 300, 50

SEEDED_PLAYERS, SEEDED_BOARDS = 1000, 10_000
LOWEST, HIGHEST = 900, 2900


@dataclass(frozen=True)
class Played:
    skills: list[float]
    ratings: list[float]
    par_share: float
    # For each board that started wrong: how far from the truth it was, and is.
    errors: list[tuple[float, float]]


@transaction.atomic
def play() -> Played:
    """The players take turns, so all are provisional at first, as on a new site."""
    rng, now = Random(1), timezone.now()
    skills = {player: rng.gauss(SKILL, SKILL_SPREAD) for player in _add_players(PLAYERS)}
    truth: dict[int, float] = {}
    wrong, at_par = [], []
    for turn in range(BOARDS_EACH):
        for player, skill in skills.items():
            attempt = dealing.next_attempt(player, None, now, rng)
            puzzle = attempt.puzzle
            if puzzle.pk not in truth:
                is_wrong = len(truth) % 3 == 0
                error = rng.choice([-WRONG_BY, WRONG_BY]) if is_wrong else rng.gauss(0, USUAL_ERROR)
                truth[puzzle.pk] = starting_rating(puzzle.effort or 0) + error
                wrong += [puzzle.pk] * is_wrong
            extra = simulated_training.over_par(skill, truth[puzzle.pk], rng)
            if extra is None:
                attempts.give_up(player, attempt.pk, now)
            else:
                presses = simulated_training.presses_for(puzzle, extra)
                attempts.add_presses(player, attempt.pk, 0, presses, now)
            at_par += [extra == 0] * (turn >= 10)
    boards = PoolBoard.objects.filter(puzzle__in=wrong, played__gte=5)
    return Played(
        skills=list(skills.values()),
        ratings=[Player.objects.get(pk=player.pk).rating.rating for player in skills],
        par_share=sum(at_par) / len(at_par),
        errors=[(WRONG_BY, abs(board.rating - truth[board.puzzle_id])) for board in boards],
    )


@transaction.atomic
def seed(attempt_count: int) -> None:
    """The same players and pool at any size. Each has met every other board around their rating.

    So a larger site also means that each player has more boards to pass over.
    """
    connection.cursor().execute("PRAGMA cache_size = -400000")
    _add_players(SEEDED_PLAYERS)
    board = pool.add_board(LEVELS[9], (), Random(1))
    assert board is not None
    connection.cursor().execute(
        "CREATE TEMP TABLE counting AS WITH RECURSIVE up(n) AS "
        "(SELECT 2 UNION ALL SELECT n + 1 FROM up WHERE n < %s) SELECT n FROM up",
        [SEEDED_BOARDS],
    )
    step = (HIGHEST - LOWEST) / SEEDED_BOARDS
    _copy(Puzzle, "counting", id="n", key="n")
    _copy(PoolBoard, "counting", id="n", key="n", puzzle_id="n", rating=f"{LOWEST} + n * {step}")
    first = Player.objects.earliest("pk")
    attempt = attempts.start(first, board.puzzle, Attempt.Kind.RATED, timezone.now())
    Encounter.objects.create(player=first, board=board, attempt=attempt)
    attempts.give_up(first, attempt.pk, timezone.now())
    each = attempt_count // SEEDED_PLAYERS
    meetings = (
        f"(SELECT p.id AS who, 1002 + 7 * p.id - {each} + 2 * (n - 2) AS what "
        f"FROM {Player._meta.db_table} p CROSS JOIN (SELECT n FROM counting LIMIT {each}))"
    )
    attempt_id = "printf('%016x%016x', who, what)"
    _copy(Attempt, meetings, id=attempt_id, player_id="who", puzzle_id="what")
    _copy(Encounter, meetings, id="NULL", attempt_id=attempt_id, player_id="who", board_id="what")
    assert Encounter.objects.count() == attempt_count + 1


def time_choices() -> list[float]:
    """Milliseconds to look for an unfinished board, and to choose one amid those met."""
    rng, now, timings = Random(1), timezone.now(), []
    for player in rng.sample(list(Player.objects.all()), 100):
        target = LOWEST + (1002 + 7 * player.pk) * (HIGHEST - LOWEST) / SEEDED_BOARDS
        began = time.process_time()
        dealing.unfinished(player)
        pool.board_for(player, target, None, now, rng)
        timings.append(1000 * (time.process_time() - began))
    assert PoolBoard.objects.count() == SEEDED_BOARDS, "A board was generated, and not chosen."
    return timings


def _add_players(count: int) -> list[Player]:
    names = [f"sim-{number:04}" for number in range(count)]
    bulk.insert(Player, [{"username": n, "name_key": n, "is_simulated": True} for n in names])
    return list(Player.objects.order_by("pk"))


def _copy(model: type[Model], source: str, **changed: str) -> None:
    """Repeat a table's only row for each row of `source`, with these columns as SQL."""
    table = model._meta.db_table
    columns = [field.attname for field in model._meta.concrete_fields]
    values = [changed.get(column, f'original."{column}"') for column in columns]
    connection.cursor().execute(
        f"INSERT INTO {table} ({', '.join(map(connection.ops.quote_name, columns))}) "
        f"SELECT {', '.join(values)} FROM (SELECT * FROM {table} LIMIT 1) original, {source}"
    )
