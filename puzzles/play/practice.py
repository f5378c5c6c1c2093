"""Endless unranked boards: from the workers' stock when there is one, or made on the spot."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from puzzles.boards import examples, proving
from puzzles.core import days, rows
from puzzles.core.errors import Invalid
from puzzles.models import Daily, Puzzle
from puzzles.models.stock import PracticeBoard
from puzzles.play import disclosure
from puzzles.players.models import Player
from solver import Board, GenerationError, Geometry, solve
from solver.coach import SYMMETRY
from solver.generator import par_limit, with_holes
from solver.generator.supply import generate_nearest
from solver.shapes import with_shape
from solver.symmetry import canonical_key

STOCK_PER_PRESET = 8
CELLS_PER_HOLE = 8
HOLE_LAYOUTS_TRIED = 3
UNPLAYED_KEPT = timedelta(hours=1)


@dataclass(frozen=True)
class Order:
    """What a player asks for. With no par, difficulty or technique, any solvable board will do."""

    width: int
    height: int
    par: int | None = None
    difficulty: str | None = None
    holes: bool = False
    wrap: bool = False
    technique: str | None = None
    """A technique's name, or the theme "symmetry"."""
    shape: str = "cross"

    @property
    def key(self) -> str:
        # Orders were stored without these two fields, and their stock must still be found.
        unsaid = {("technique", None), ("shape", "cross")}
        return json.dumps(dict(item for item in asdict(self).items() if item not in unsaid))


class Preset(NamedTuple):
    name: StrOrPromise
    blurb: StrOrPromise
    order: Order


PRESETS = (
    Preset(gettext_lazy("Easy"), gettext_lazy("A gentle start"), Order(4, 4, difficulty="easy")),
    # Translators: Describes a medium board: it needs a second look.
    Preset(gettext_lazy("Medium"), gettext_lazy("Look twice"), Order(5, 5, difficulty="medium")),
    Preset(gettext_lazy("Hard"), gettext_lazy("Plan it first"), Order(6, 6, difficulty="hard")),
    # Translators: Describes an expert board: it will take a while.
    Preset(gettext_lazy("Expert"), gettext_lazy("Settle in"), Order(8, 8, difficulty="expert")),
    # Translators: The usual 5×5 board.
    Preset(gettext_lazy("Classic"), gettext_lazy("Any board"), Order(5, 5)),
    Preset(
        gettext_lazy("Holes"),
        # Translators: Describes a board with holes.
        gettext_lazy("Mind the gaps"),
        Order(6, 6, difficulty="medium", holes=True),
    ),
    Preset(
        # Translators: A board whose opposite edges are joined.
        gettext_lazy("Wrapped"),
        gettext_lazy("Edges touch"),
        Order(5, 5, difficulty="medium", wrap=True),
    ),
    Preset(gettext_lazy("Tiny"), gettext_lazy("Any board"), Order(3, 3)),
)


def deal(order: Order, now: datetime) -> Puzzle:
    reserved = reserved_keys(now)
    return _take_from_stock(order, reserved, now) or _make(order, reserved, in_stock=False)


def own_board(player: Player | None, board: Board, now: datetime) -> Puzzle:
    """A puzzle from a board that the player brought."""
    disclosure.decline_board_in_play(player, board, now)
    puzzle = proving.proven_puzzle(board, Puzzle.Origin.PRACTICE)
    puzzle.save()
    return puzzle


def order_like(puzzle: Puzzle) -> Order:
    """The order that the puzzle was dealt for, or else one for its size and par."""
    if dealt := rows.find(PracticeBoard, puzzle=puzzle.pk):
        return Order(**json.loads(dealt.order))
    holes, shape = "_" in puzzle.rows, puzzle.shape
    # Another layout may have no board of this par.
    par = None if holes or shape is None else puzzle.par
    return Order(
        puzzle.width, puzzle.height, par, holes=holes, wrap=puzzle.wrap, shape=shape or "cross"
    )


def restock(now: datetime) -> None:
    reserved = reserved_keys(now)
    for _, _, order in PRESETS:
        for _ in range(STOCK_PER_PRESET - _stock(order).count()):
            _make(order, reserved, in_stock=True)


def discard_unplayed(now: datetime) -> None:
    """Remove practice puzzles that nobody holds any more, such as a departed guest's."""
    Puzzle.objects.filter(
        origin=Puzzle.Origin.PRACTICE,
        attempts=None,
        race_boards=None,
        assigned=None,
        created_at__lt=now - UNPLAYED_KEPT,
    ).exclude(practice__in_stock=True).delete()


def reserved_keys(now: datetime) -> set[str]:
    """The boards of dailies that are open or still to come."""
    scheduled = Daily.objects.filter(date__gte=days.oldest_open_date(now))
    return set(scheduled.values_list("key", flat=True))


def _stock(order: Order) -> QuerySet[PracticeBoard]:
    return PracticeBoard.objects.filter(order=order.key, in_stock=True)


def _take_from_stock(order: Order, reserved: set[str], now: datetime) -> Puzzle | None:
    for stocked in _stock(order).select_related("puzzle"):
        with transaction.atomic():
            # The conditional update gives each board to one of the players racing for it.
            if _stock(order).filter(pk=stocked.pk).update(in_stock=False):
                # Counted as new, or it could be discarded before its attempt begins.
                Puzzle.objects.filter(pk=stocked.puzzle_id).update(created_at=now)
                if stocked.puzzle.key not in reserved:
                    return stocked.puzzle
    return None


def _make(order: Order, reserved: set[str], *, in_stock: bool) -> Puzzle:
    puzzle = proving.proven_puzzle(generate(order, reserved), Puzzle.Origin.PRACTICE)
    with transaction.atomic():
        puzzle.save()
        PracticeBoard.objects.create(puzzle=puzzle, order=order.key, in_stock=in_stock)
    return puzzle


def generate(order: Order, reserved: set[str]) -> Board:
    rng = Random()
    whole = with_shape(Geometry(order.width, order.height, wrap=order.wrap), order.shape)
    symmetric = order.technique == SYMMETRY.name
    holes = max(1, whole.size // CELLS_PER_HOLE) if order.holes else 0
    difficulty = order.difficulty
    if symmetric:
        # Holes mirror in pairs. Left to chance, most symmetric boards are too hard to learn on.
        holes += holes % 2
        difficulty = difficulty or (None if order.par else "medium")
    for _ in range(HOLE_LAYOUTS_TRIED if holes else 1):
        with suppress(GenerationError):
            return generate_nearest(
                with_holes(whole, holes, rng, symmetric=symmetric),
                par=order.par,
                difficulty=difficulty,
                technique=None if symmetric else order.technique,
                symmetric=symmetric,
                rng=rng,
                accept=lambda board: canonical_key(board) not in reserved,
            )
    reason = gettext("No %(size)s board like that could be found.") % {
        "size": f"{order.width}×{order.height}"
    }
    if order.par and not holes and order.par > (highest := _par_ceiling(whole)):
        # Translators: "None" is no board of this size.
        reason += " " + gettext("None has a par above %(par)s.") % {"par": highest}
    raise Invalid("no_such_board", reason)


def _par_ceiling(geometry: Geometry) -> int:
    hardest = (solve(board).length for board in examples.HARDEST if board.geometry == geometry)
    return next(hardest, None) or par_limit(geometry)
