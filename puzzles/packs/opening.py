"""Which packs and boards players have today.

The date is read here, so no caller can forget it, and nothing needs a worker to open.
"""

from datetime import date

from django.db.models import Q
from django.utils import timezone

from puzzles.core import days
from puzzles.models import Puzzle
from puzzles.models.packs import Pack, PackBoard, PackBoardQuerySet, PackQuerySet


def today() -> date:
    return days.date_at(timezone.now())


def has_come(day: date | None) -> bool:
    return day is None or day <= today()


def open_packs() -> PackQuerySet:
    return Pack.objects.published().filter(_has_opened())


def open_boards() -> PackBoardQuerySet:
    return PackBoard.objects.published().filter(_has_opened())


def open_puzzles(pack: Pack) -> list[Puzzle]:
    """In order. Boards open from the first, so each keeps its number."""
    boards = pack.boards.listed().filter(_has_opened()).select_related("puzzle")
    return [board.puzzle for board in boards]


def _has_opened() -> Q:
    return Q(opens_on=None) | Q(opens_on__lte=today())
