"""Simulated players' training, rated by the real rules and written in bulk, and their Rushes."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from puzzles.boards import scoring
from puzzles.demo.simulated_play import Habits
from puzzles.models import Attempt, Puzzle
from puzzles.models.training import Encounter, PlayerRating, PoolBoard
from puzzles.play import practice
from puzzles.players.models import Player
from puzzles.rush import simulated as simulated_rush
from puzzles.training import pool, ratings
from puzzles.training.levels import LEVELS

# Enough to fill the pages. More would only slow a large simulation down.
MOST_TRAINERS, MOST_BOARDS_EACH, MOST_RUSHERS = 200, 40, 10
# A player solves at par half of the boards this far below their skill, and comes within two moves
# on half of those this far above it.
NEAR_MISS_MARGIN = 90
TIME_ON_A_BOARD = timedelta(seconds=90)


def over_par(skill: float, difficulty: float, rng: Random) -> int | None:
    """How a simulated player does on a board. None is giving up."""
    luck = rng.random()

    def chance(margin: float) -> float:
        return float(1 / (1 + 10 ** ((difficulty - skill - margin) / 400)))

    if luck < chance(-NEAR_MISS_MARGIN):
        return 0
    if luck < chance(NEAR_MISS_MARGIN):
        return rng.randint(1, ratings.NEAR_MISS)
    return rng.choice([None, 3, 4])


def presses_for(puzzle: Puzzle, extra: int) -> list[int]:
    """The solution, after a slip that is made and undone once for each extra move."""
    solution: list[int] = puzzle.solution or []
    slip = next(cell for cell in range(puzzle.width * puzzle.height) if cell not in solution)
    return [slip] * 2 * extra + solution


def train(crowd: Mapping[int, Habits], since: datetime, now: datetime, rng: Random) -> int:
    """Returns how many attempts were made."""
    trainers = list(crowd)[:MOST_TRAINERS]
    most = min(MOST_BOARDS_EACH, (now - since) // timedelta(hours=6))
    if not most:
        return 0
    boards = _stock(min(pool.UNPLAYED_PER_LEVEL, 1 + len(trainers) // 20), now, rng)
    difficulty = {board.pk: rng.gauss(board.rating, 80) for board in boards}
    owns, encounters = [], []
    for player_id in trainers:
        habits, own = crowd[player_id], ratings.newcomer(Player(pk=player_id), since)
        skill, unmet = 2000 - 1800 * habits.carelessness, list(boards)
        count = min(len(boards), max(1, round(most * habits.keenness)))
        for moment in _moments(count, since, now, rng):
            board = min(unmet, key=lambda board: abs(board.rating - ratings.target_of(own)))
            unmet.remove(board)
            extra = over_par(skill, difficulty[board.pk], rng)
            attempt = _attempt(player_id, board.puzzle, extra, moment, rng)
            encounter = Encounter(player_id=player_id, board=board, attempt=attempt)
            ratings.settle(encounter, own, board, ratings.outcome_of(attempt), moment)
            encounters.append(encounter)
        owns.append(own)
    Attempt.objects.bulk_create(encounter.attempt for encounter in encounters)
    Encounter.objects.bulk_create(encounters)
    PlayerRating.objects.bulk_create(owns)
    PoolBoard.objects.bulk_update(boards, ["rating", "deviation", "volatility", "played"])
    return len(encounters)


def rush(crowd: Mapping[int, Habits], since: datetime, now: datetime, rng: Random) -> int:
    """A few play one Rush each, since it goes press by press. Returns how many attempts it made."""
    began = now - timedelta(minutes=10)
    if began < since:
        return 0
    rushers = list(crowd)[: min(MOST_RUSHERS, 1 + len(crowd) // 20)]
    before = Attempt.objects.filter(player__in=rushers).count()
    for player in Player.objects.filter(pk__in=rushers).order_by("pk"):
        simulated_rush.play(player, began, 1 - crowd[player.pk].carelessness, rng)
    return Attempt.objects.filter(player__in=rushers).count() - before


def _stock(per_level: int, now: datetime, rng: Random) -> list[PoolBoard]:
    reserved = practice.reserved_keys(now)
    for level in LEVELS:
        for _ in range(per_level - PoolBoard.objects.filter(level=level.name).count()):
            pool.add_board(level, reserved, rng)
    return list(PoolBoard.objects.exclude(key__in=reserved).select_related("puzzle"))


def _moments(count: int, since: datetime, now: datetime, rng: Random) -> Iterator[datetime]:
    first = since + TIME_ON_A_BOARD
    return (first + (now - first) * share for share in sorted(rng.random() for _ in range(count)))


def _attempt(
    player_id: int, puzzle: Puzzle, extra: int | None, ended: datetime, rng: Random
) -> Attempt:
    presses = [] if extra is None else presses_for(puzzle, extra)
    return Attempt(
        id=UUID(int=rng.getrandbits(128), version=4),
        player_id=player_id,
        puzzle=puzzle,
        kind=Attempt.Kind.RATED,
        presses=presses,
        score=scoring.score(presses),
        state=Attempt.State.GIVEN_UP if extra is None else Attempt.State.SOLVED,
        started_at=ended - TIME_ON_A_BOARD,
        ended_at=ended,
        elapsed_ms=TIME_ON_A_BOARD // timedelta(milliseconds=1),
    )
