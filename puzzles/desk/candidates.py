"""Generating boards for curators to choose from, one at a time.

Each board is saved with the batch's count in one transaction. So a killed worker loses only
the board in hand, and two workers never make more than were asked for.
"""

from collections.abc import Container
from datetime import datetime
from random import Random, SystemRandom

from django.db.models import F

from puzzles.boards import proving
from puzzles.core.errors import Invalid
from puzzles.daily import recipes, schedule
from puzzles.desk import curation
from puzzles.models import Puzzle
from puzzles.models.candidates import Batch
from solver import Board, GenerationError, Geometry
from solver.generator import generate
from solver.symmetry import canonical_key

MAX_BATCH = 200


def require_feasible(batch: Batch) -> None:
    """Refuse at once a request that no board fits, instead of letting a worker find out."""
    if batch.width is None or batch.height is None:
        return
    if batch.min_par and batch.max_par and batch.min_par > batch.max_par:
        raise Invalid("bad_batch", "The lowest par cannot be above the highest.")
    try:
        _board_to_order(batch, Geometry(batch.width, batch.height), (), Random(0))
    except GenerationError as error:
        raise Invalid("bad_batch", str(error)) from None


def make_next(now: datetime) -> bool:
    """Add a board to the batch that has fewest, so that batches take turns. False if none runs."""
    batch = Batch.objects.running().order_by("made", "pk").first()
    if batch is None:
        return False
    try:
        puzzle = proving.proven_puzzle(_next_board(batch, now), Puzzle.Origin.GENERATED)
    except GenerationError:
        stop(batch, "No more new boards were found. Try a wider par or a larger size.")
    except Invalid as error:
        stop(batch, error.detail)
    else:
        puzzle.review, puzzle.batch = Puzzle.Review.CANDIDATE, batch
        with schedule.calendar_lock():
            owed = Batch.objects.running().filter(pk=batch.pk, made=batch.made)
            is_new = not Puzzle.objects.library().filter(key=puzzle.key).exists()
            if is_new and owed.update(made=F("made") + 1):
                puzzle.save()
    return True


def stop(batch: Batch, reason: str) -> bool:
    """End a batch early, keeping the boards made so far. False if it had already ended."""
    return bool(Batch.objects.running().filter(pk=batch.pk).update(stopped_because=reason))


def _next_board(batch: Batch, now: datetime) -> Board:
    known, rng = schedule.known_keys(), SystemRandom()
    if batch.width is not None and batch.height is not None:
        return _board_to_order(batch, Geometry(batch.width, batch.height), known, rng)
    day = curation.open_days(batch.made + 1, now)[-1]
    return recipes.board_from(recipes.recipe_on(day), known, rng)


def _board_to_order(batch: Batch, geometry: Geometry, known: Container[str], rng: Random) -> Board:
    any_par = batch.min_par is None and batch.max_par is None
    return generate(
        geometry,
        par=None if any_par else (batch.min_par or 1, batch.max_par or geometry.size),
        symmetric=batch.symmetric,
        difficulty=batch.difficulty or None,
        technique=batch.technique or None,
        shape=batch.shape,
        rng=rng,
        accept=lambda board: canonical_key(board) not in known,
    )
