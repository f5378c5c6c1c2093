"""A teacher looks at one pupil: their history, and the presses of any try."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from puzzles.core.errors import Missing
from puzzles.homework import assignments, progress, watching
from puzzles.homework.views.access import teacher_page, with_assignment
from puzzles.learn.progress import progress_of
from puzzles.models.assignments import Assignment
from puzzles.models.league import Membership
from puzzles.play.views.play import play_context
from puzzles.play.views.result import review_context
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in
from puzzles.web.paging import page_of

PAGE_SIZE = 30
MOST_OTHER_TRIES = 12


@require_safe
@teacher_page
def history_page(request: HttpRequest, teacher: Membership, player_id: int) -> HttpResponse:
    member = watching.pupil_of(teacher, player_id)
    tries = watching.visible_tries(member).select_related("puzzle__assigned__assignment", "drill")
    context = {
        "league": teacher.league,
        "pupil": member.player,
        "rows": progress.rows_of(member, list(assignments.open_to(member)), timezone.now()),
        "lessons": progress_of(member.player).finished if member.player.is_pupil else [],
        "page": page_of(request, tries, PAGE_SIZE),
    }
    return render(request, "homework/history.html", context)


@require_safe
@teacher_page
@with_assignment
def open_cell(
    request: HttpRequest, teacher: Membership, assignment: Assignment, player_id: int, number: int
) -> HttpResponse:
    member = watching.pupil_of(teacher, player_id)
    items = progress.items_of([assignment])[assignment]
    if not 1 <= number <= len(items):
        raise Missing(gettext("This homework has no board %(number)d.") % {"number": number})
    if attempt := watching.try_that_counts(member, items[number - 1]):
        return redirect("pupil_try", teacher.league_id, attempt.pk)
    messages.info(request, gettext("There are no presses to show there yet."))
    return redirect("pupil_history", teacher.league_id, player_id)


@require_safe
@teacher_page
def try_page(request: HttpRequest, teacher: Membership, attempt_id: UUID) -> HttpResponse:
    now = timezone.now()
    member, attempt = watching.watched(teacher, attempt_id, now)
    context = play_context(attempt.puzzle, attempt.daily, watching.as_it_stands(attempt, now), now)
    context["setup"]["result_url"] = reverse(
        "pupil_try_result", args=[teacher.league_id, attempt_id]
    )
    context |= {"solver": member.player, "is_in_class": True}
    if hasattr(attempt.puzzle, "assigned"):
        context["heading"] = gettext("Board %(number)s") % {
            "number": attempt.puzzle.assigned.number
        }
    elif not context["heading"]:
        context["heading"] = gettext("Race or Rush")
    return render(request, "play/play.html", context)


@runs_in(pools.BOARDS)
@require_safe
@teacher_page
def try_panel(request: HttpRequest, teacher: Membership, attempt_id: UUID) -> HttpResponse:
    now = timezone.now()
    member, attempt = watching.watched(teacher, attempt_id, now)
    work = assignments.open_to(teacher).filter(boards__puzzle=attempt.puzzle)
    context = {
        "league": teacher.league,
        "pupil": member.player,
        "attempt": attempt,
        "assignment": work.first(),
        "tries": watching.tries_like(member, attempt)[:MOST_OTHER_TRIES],
        **review_context(teacher.player, watching.as_it_stands(attempt, now), now),
    }
    return render(request, "homework/watched.html", context)
