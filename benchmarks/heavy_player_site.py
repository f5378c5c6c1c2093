"""Two simulated players: one with a very long history, and one with a short one."""

from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from puzzles.core import bulk, days
from puzzles.models import Attempt, Puzzle
from puzzles.models.training import Encounter, PlayerRating, PoolBoard
from puzzles.training import pool
from puzzles.training.levels import LEVELS
from tests.factories import make_daily, make_player, play

DAILIES, RATED, ATTEMPTS = 365, 10_000, 30_000
LIGHT_RATED = 30


@transaction.atomic
def seed():
    now, heavy, light = timezone.now(), make_player("heavy"), make_player("light")
    for ago in range(DAILIES + 1, 1, -1):
        play(heavy, make_daily(days.date_at(now) - timedelta(days=ago)))
    boards = _pool_boards()
    for player, count in ((heavy, RATED), (light, LIGHT_RATED)):
        _rate(player, boards[:count], now)
    practised = (2 * boards)[: ATTEMPTS - RATED - DAILIES]
    _add_attempts(heavy, practised, Attempt.Kind.PRACTICE, now)
    assert heavy.attempts.count() == ATTEMPTS


def _pool_boards():
    """Copies of one board, under keys of their own."""
    first = pool.add_board(LEVELS[9], (), Random(1))
    puzzle = Puzzle.objects.filter(pk=first.puzzle_id).values().get()
    board = PoolBoard.objects.filter(pk=first.pk).values().get()
    puzzles = Puzzle.objects.bulk_create(
        Puzzle(**puzzle | {"id": None, "key": str(number)}) for number in range(RATED)
    )
    return PoolBoard.objects.bulk_create(
        PoolBoard(**board | {"id": None, "key": each.key, "puzzle_id": each.pk}) for each in puzzles
    )


def _add_attempts(player, boards, kind, now):
    """Solved over par, one every half hour until now."""
    times = [now - timedelta(minutes=30 * ago) for ago in range(len(boards), 0, -1)]
    same = {"player_id": player.pk, "kind": kind, "state": "solved", "presses": list(range(20))}
    rows = [
        same
        | {"id": uuid4(), "puzzle_id": board.puzzle_id, "score": 20}
        | {"started_at": moment, "ended_at": moment}
        for board, moment in zip(boards, times, strict=True)
    ]
    bulk.insert(Attempt, rows)
    return rows


def _rate(player, boards, now):
    rng, attempts = Random(1), _add_attempts(player, boards, Attempt.Kind.RATED, now)
    Encounter.objects.bulk_create(
        Encounter(
            player=player,
            board=board,
            attempt_id=attempt["id"],
            is_open=False,
            outcome=rng.choice([0, 0.5, 1, 1]),
            rating_before=1500,
            rating_after=rng.gauss(1500, 100),
            rated_at=attempt["ended_at"],
        )
        for board, attempt in zip(boards, attempts, strict=True)
    )
    figures = {"rating": 1500, "deviation": 60, "volatility": 0.06, "ease": 0}
    PlayerRating.objects.create(player=player, played=len(boards), rated_at=now, **figures)
