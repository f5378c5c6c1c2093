"""The list of a class's homework, and doing it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.core.errors import Missing
from puzzles.homework import assignments, progress
from puzzles.homework.views.access import with_assignment
from puzzles.homework.views.grid import grid_page
from puzzles.leagues.views.access import member_page
from puzzles.models.assignments import Assignment
from puzzles.models.league import Membership
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import limited, runs_in
from puzzles.web.limits.table import HOMEWORK
from puzzles.web.paging import page_of

PAGE_SIZE = 10


@runs_in(pools.BOARDS)
@require_safe
@member_page
def list_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = assignments.require_class(membership).league, timezone.now()
    page = page_of(request, assignments.open_to(membership), PAGE_SIZE)
    context = {"league": league, "membership": membership, "page": page}
    if membership.is_owner:
        listed = {"grids": progress.grids(list(page), assignments.register(league), now)}
        return render(request, "homework/list.html", context | listed)
    rows = progress.rows_of(membership, list(page), now)
    return render(request, "homework/list.html", context | {"rows": rows})


@runs_in(pools.BOARDS)
@require_safe
@member_page
@with_assignment
def assignment_page(
    request: HttpRequest, membership: Membership, assignment: Assignment
) -> HttpResponse:
    """A teacher gets the grid, unless they ask to see the work as a pupil does."""
    if membership.is_owner and "as-pupil" not in request.GET:
        return grid_page(request, membership, assignment)
    context = {
        "league": membership.league,
        "membership": membership,
        "assignment": assignment,
        "row": progress.own_row(membership, assignment, timezone.now()),
    }
    return render(request, "homework/work.html", context)


@limited(HOMEWORK)
@require_http_methods(["GET", "HEAD", "POST"])
@member_page
def play_board(
    request: HttpRequest, membership: Membership, assignment_id: UUID, number: int
) -> HttpResponse:
    """The button may be on a page that is older than a teacher's change."""
    try:
        assignment = assignments.one_open_to(membership, assignment_id)
        if request.method != "POST":
            return redirect(assignment)
        return redirect(assignments.start(membership.player, assignment, number, timezone.now()))
    except Missing as refusal:
        messages.info(request, refusal.detail)
        return redirect("assignments", membership.league_id)
