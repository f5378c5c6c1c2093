"""The boards that all players share: stocking them, and choosing one that a player has not met."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from functools import cache
from random import Random

from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, OuterRef
from django.utils.translation import gettext

from puzzles.boards import proving
from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core.errors import Conflict
from puzzles.models import Puzzle
from puzzles.models.training import Encounter, PoolBoard
from puzzles.play import practice
from puzzles.players.models import Player
from puzzles.training.levels import LEVELS, Level, levels_of, starting_rating
from solver import Board, GenerationError
from solver.coach import SYMMETRY
from solver.symmetry import canonical_key

UNPLAYED_PER_LEVEL = 6
BOARDS_PER_TURN = 6
# Effort is only a fair guess at a board's rating, but the board itself never changes.
FIRST_DEVIATION, VOLATILITY = 150.0, 0.03
# A board is drawn from those nearest the target: this many on each side, no further than REACH.
NEIGHBOURS, REACH = 5, 120


def restock(now: datetime, rng: Random) -> None:
    """One short turn: a board each for a few of the levels that are short of unplayed ones."""
    counts = PoolBoard.objects.filter(played=0).values_list("level").annotate(Count("pk"))
    unplayed = Counter(dict(counts))
    short = [level for level in LEVELS if unplayed[level.name] < UNPLAYED_PER_LEVEL]
    reserved = practice.reserved_keys(now)
    # At random, or the small levels that have no more boards would take every turn.
    for level in rng.sample(short, min(len(short), BOARDS_PER_TURN)):
        add_board(level, reserved, rng)


def board_for(
    player: Player, target: float, theme: str | None, now: datetime, rng: Random
) -> PoolBoard:
    """A board near the target that the player has not met. It may generate, so hold no lock."""
    levels = sorted(levels_of(theme), key=lambda level: abs(level.rating - target))
    span = [level.rating for level in levels]
    target = min(max(target, min(span)), max(span))
    reserved = practice.reserved_keys(now)
    if near := _unmet_near(player, target, theme, reserved, REACH):
        return rng.choice(near)
    for level in levels:
        # The nearer levels have run out, or the target lies between two.
        reach = abs(level.rating - target)
        if reach > REACH and (near := _unmet_near(player, target, theme, reserved, reach)):
            return min(near, key=lambda board: abs(board.rating - target))
        if board := add_board(level, reserved, rng):
            return board
    raise Conflict(
        "no_such_board", gettext("No new board of that kind could be found. Please try again.")
    )


def add_board(level: Level, reserved: Collection[str], rng: Random) -> PoolBoard | None:
    """Generate, verify and store a new board. None if the level has no more."""

    @cache
    def is_new(board: Board) -> bool:
        key = canonical_key(board)
        is_spoken_for = key in reserved or key in EXAMPLE_KEYS
        return not is_spoken_for and not PoolBoard.objects.filter(key=key).exists()

    try:
        puzzle = proving.proven_puzzle(level.board(rng, is_new), Puzzle.Origin.TRAINING)
    except GenerationError:
        return None
    try:
        return _store(puzzle, level)
    except IntegrityError:
        # Somebody else has just made the same one.
        return PoolBoard.objects.get(key=puzzle.key)


@transaction.atomic
def _store(puzzle: Puzzle, level: Level) -> PoolBoard:
    puzzle.save()
    return PoolBoard.objects.create(
        puzzle=puzzle,
        key=puzzle.key,
        technique=puzzle.technique,
        symmetric=level.symmetric,
        level=level.name,
        rating=starting_rating(puzzle.effort or 0),
        deviation=FIRST_DEVIATION,
        volatility=VOLATILITY,
    )


def _unmet_near(
    player: Player, target: float, theme: str | None, reserved: Collection[str], reach: float
) -> list[PoolBoard]:
    """Two short walks along an index, so other players' results add nothing to the cost."""
    met = Encounter.objects.filter(player=player, board=OuterRef("pk"))
    boards = PoolBoard.objects.filter(~Exists(met)).exclude(key__in=reserved)
    if theme == SYMMETRY.name:
        boards = boards.filter(symmetric=True)
    elif theme:
        boards = boards.filter(technique=theme)
    above = boards.filter(rating__gte=target, rating__lte=target + reach).order_by("rating")
    below = boards.filter(rating__lt=target, rating__gte=target - reach).order_by("-rating")
    return [*above[:NEIGHBOURS], *below[:NEIGHBOURS]]
