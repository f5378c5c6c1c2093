"""A teacher sets, changes and deletes homework."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from puzzles.core import days
from puzzles.core.errors import Missing
from puzzles.homework import assignments
from puzzles.homework.forms import DetailsForm, FreshForm, LessonsForm, NewForm, PackForm
from puzzles.homework.views.access import teacher_page, with_assignment
from puzzles.models.assignments import Assignment
from puzzles.models.league import Membership
from puzzles.packs import opening, playing
from puzzles.web.forms import showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, PRACTICE


@limited(PRACTICE)
@teacher_page
def new_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    """The address says what the work is made of, so each form has only its own fields."""
    league, now = membership.league, timezone.now()
    source = request.GET.get("from")
    context: dict[str, Any] = {"league": league, "membership": membership, "source": source}
    given = (_posted(request), assignments.register(league), days.date_at(now))
    form: NewForm
    if source == "lessons":
        form = LessonsForm(*given)
    elif source != "pack":
        form, context["source"] = FreshForm(*given), "fresh"
    elif slug := request.GET.get("pack"):
        pack = playing.published_pack(slug)
        puzzles = opening.open_puzzles(pack)
        form = PackForm(*given, pack=pack, count=len(puzzles))
        context |= {"pack": pack, "boards": list(zip(form["numbers"], puzzles, strict=True))}
    else:
        return render(request, "homework/new.html", context | {"packs": opening.open_packs()})
    if form.is_valid():
        with showing_refusals(form):
            held, key = form.contents(now), form.cleaned_data["key"]
            made = assignments.create(membership.player, league.pk, form.details(), held, now, key)
            messages.success(request, gettext("The homework is set."))
            return redirect(made)
    return render(request, "homework/new.html", context | {"form": form})


@limited(CHANGE)
@teacher_page
@with_assignment
def edit_page(request: HttpRequest, membership: Membership, assignment: Assignment) -> HttpResponse:
    league = membership.league
    form = DetailsForm(
        _posted(request),
        assignments.register(league),
        days.date_at(timezone.now()),
        title=assignment.title,
        due=assignment.due,
        allows_help=assignment.allows_help,
        who="all" if assignment.is_for_everyone else "some",
        pupils=list(assignment.chosen.values_list("player", flat=True)),
    )
    if form.is_valid():
        with showing_refusals(form):
            assignments.change(membership.player, league.pk, assignment.pk, form.details())
            messages.success(request, gettext("Your changes are saved."))
            return redirect(assignment)
    context = {"league": league, "assignment": assignment, "form": form}
    return render(request, "homework/edit.html", context)


@limited(CHANGE)
@teacher_page
def delete_page(request: HttpRequest, membership: Membership, assignment_id: UUID) -> HttpResponse:
    league = membership.league
    try:
        if request.method != "POST":
            assignment = assignments.one_open_to(membership, assignment_id)
            context = {"league": league, "assignment": assignment}
            return render(request, "homework/delete.html", context)
        assignments.delete(membership.player, league.pk, assignment_id)
        messages.success(request, gettext("The homework is deleted."))
    except Missing as refusal:
        messages.info(request, refusal.detail)
    return redirect("assignments", league.pk)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None
