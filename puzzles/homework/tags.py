from dataclasses import dataclass
from typing import Any

from django import template
from django.utils import timezone

from puzzles.core.errors import Missing
from puzzles.homework import assignments, progress
from puzzles.homework.marking import Mark
from puzzles.homework.progress import Item, Row
from puzzles.models import Attempt
from puzzles.models.league import Membership
from puzzles.packs.stars import stars_for

LATEST = 3

register = template.Library()


@dataclass(frozen=True)
class HomeworkResult:
    """An ended attempt's stars and, while its player still has the homework, what comes next."""

    stars: int
    row: Row | None = None
    number: int = 0
    best: Mark | None = None
    following: Item | None = None


@register.simple_tag
def homework_result(attempt: Attempt) -> HomeworkResult:
    stars = stars_for(attempt.over_par) if attempt.is_solved else 0
    if not hasattr(attempt.puzzle, "assigned"):
        return HomeworkResult(stars)
    board = attempt.puzzle.assigned
    try:
        member, assignment = assignments.find(attempt.player, board.assignment_id)
    except Missing:
        return HomeworkResult(stars)
    row = progress.own_row(member, assignment, timezone.now())
    number = board.number
    return HomeworkResult(stars, row, number, row.marks[number - 1], row.after(number))


@register.inclusion_tag("homework/home.html", takes_context=True)
def class_homework(context: template.Context, membership: Membership) -> dict[str, Any]:
    """For a class's first page: a pupil's work to do, or a teacher's latest."""
    league, now = membership.league, timezone.now()
    shown = {"league": league, "membership": membership, "csrf_token": context.get("csrf_token")}
    if not membership.is_owner:
        return shown | {"to_do": progress.to_do(membership, now)}
    latest = list(assignments.open_to(membership)[:LATEST])
    return shown | {"grids": progress.grids(latest, assignments.register(league), now)}
