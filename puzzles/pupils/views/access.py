from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from puzzles.leagues.views.access import member_page
from puzzles.models.league import League, Membership
from puzzles.models.pupils import Pupil
from puzzles.pupils import roster
from puzzles.web.decorators import View


def teacher_page(view: View) -> View:
    """Hands the view the membership of one of the class's teachers."""

    @member_page
    @wraps(view)
    def page(request: HttpRequest, membership: Membership, **arguments: Any) -> HttpResponse:
        roster.require_teacher(membership)
        return view(request, membership, **arguments)

    return page


def chosen(request: HttpRequest, teacher: Membership) -> list[Pupil]:
    """The pupils that the address lists. Any who have left the class since are passed over."""
    wanted = set(request.GET.getlist("pupil"))
    return [pupil for pupil in roster.pupils_of(teacher.league) if str(pupil.pk) in wanted]


def code_page_of(league: League) -> str:
    """It names the class's language, since nobody there is known to be its pupil yet."""
    return reverse("class_code", query={"language": league.language} if league.language else None)


def show(request: HttpRequest, teacher: Membership, page: str, **context: Any) -> HttpResponse:
    context |= {"membership": teacher, "league": teacher.league}
    return render(request, f"pupils/{page}.html", context)
