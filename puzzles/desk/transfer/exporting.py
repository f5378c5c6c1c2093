"""Which puzzles go into an export, and what is said of each."""

from datetime import datetime

from django.db.models import F, Q, TextChoices

from puzzles.core import days
from puzzles.desk.transfer.files.writing import Described
from puzzles.models import Puzzle
from solver.shapes import shape_name


class Scope(TextChoices):
    ALL = "all", "Every daily and approved puzzle"
    PAST = "past", "Dailies that have closed"
    FUTURE = "future", "Dailies from tomorrow on"
    UNSCHEDULED = "unscheduled", "Approved puzzles with no date"


def chosen(scope: Scope, now: datetime) -> list[Puzzle]:
    """Dailies by date, then the rest as they were added."""
    unscheduled = Q(daily=None, review=Puzzle.Review.APPROVED)
    condition = {
        Scope.ALL: Q(daily__isnull=False) | unscheduled,
        Scope.PAST: Q(daily__date__lt=days.oldest_open_date(now), daily__number__isnull=False),
        Scope.FUTURE: Q(daily__date__gt=days.date_at(now)),
        Scope.UNSCHEDULED: unscheduled,
    }[scope]
    puzzles = Puzzle.objects.library().filter(condition).exclude(status=Puzzle.Status.FAILED)
    puzzles = puzzles.select_related("daily", "submission__player")
    return list(puzzles.order_by(F("daily__date").asc(nulls_last=True), "pk"))


def describe(puzzle: Puzzle) -> Described:
    return {
        "board": puzzle.rows,
        "date": puzzle.daily.date.isoformat() if hasattr(puzzle, "daily") else None,
        "title": puzzle.title,
        "author": puzzle.credit,
        "public_note": puzzle.note,
        "wrap": puzzle.wrap,
        "shapes": puzzle.shapes,
        "par": puzzle.par,
        "difficulty": puzzle.difficulty,
        # `shapes` is written too, for programs that know no names.
        "shape": shape_name(puzzle.board.geometry) if puzzle.shapes else None,
    }
