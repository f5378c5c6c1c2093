from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from puzzles.homework import assignments
from puzzles.leagues.views.access import member_page
from puzzles.models.league import Membership
from puzzles.web.decorators import View


def teacher_page(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest, membership: Membership, **arguments: Any) -> HttpResponse:
        return view(request, assignments.require_teacher(membership), **arguments)

    return member_page(page)


def with_assignment(view: View) -> View:
    """Goes under `member_page` or `teacher_page`, and hands the view the assignment too."""

    @wraps(view)
    def page(
        request: HttpRequest, membership: Membership, assignment_id: UUID, **arguments: Any
    ) -> HttpResponse:
        assignment = assignments.one_open_to(membership, assignment_id)
        return view(request, membership, assignment, **arguments)

    return page
