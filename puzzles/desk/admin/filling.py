"""Filling the next open days: a plan to look over, then one button."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from puzzles.core.days import long_date
from puzzles.core.errors import Conflict, Invalid
from puzzles.desk import curation, planning
from puzzles.desk.admin import base, history
from puzzles.desk.admin.day_actions import SlotField

DEFAULT_DAYS = 31
MAX_DAYS = 366


class PlanForm(forms.Form):
    days = forms.IntegerField(label="Days", min_value=1, max_value=MAX_DAYS, required=False)
    only = base.PuzzlesField(required=False)


def fill_page(request: HttpRequest) -> HttpResponse:
    try:
        form = base.cleaned(PlanForm(request.GET))
    except Invalid as error:
        return base.show_instead(request, error.detail)
    only = form["only"]
    pool = planning.schedulable().filter(pk__in=only) if only else planning.ready()
    limit = form["days"] or len(only) or DEFAULT_DAYS
    matches = planning.match(pool, limit, timezone.now())
    return base.page(
        request,
        "fill",
        "Fill the open days",
        matches=matches,
        available=pool.count(),
        only=only,
        left_out=planning.why_unschedulable(only).values(),
        max_days=MAX_DAYS,
        boards=base.Boards.on_page(request, [match.puzzle for match in matches]),
    )


@base.action
@transaction.atomic
def fill(request: HttpRequest) -> HttpResponse:
    try:
        ids_by_day = dict(SlotField().clean(slot) for slot in request.POST.getlist("slot"))
    except forms.ValidationError:
        raise Invalid(
            "bad_form", "The plan could not be read. Please look it over again."
        ) from None
    if not ids_by_day:
        raise Invalid("bad_form", "Tick at least one day.")
    available = planning.schedulable().in_bulk()
    if not available.keys() >= set(ids_by_day.values()):
        raise Conflict("plan_changed", "Some of those puzzles were just taken. Here is a new plan.")
    plan = {day: available[pk] for day, pk in ids_by_day.items()}
    curation.assign_many(plan, timezone.now())
    history.log_days(request, {day: f"Scheduled “{puzzle}”." for day, puzzle in plan.items()})
    messages.success(
        request,
        f"Scheduled {len(plan)} day{pluralize(len(plan))}, up to {long_date(max(plan))}.",
    )
    return redirect(f"{reverse('admin:puzzles_daily_changelist')}?month={min(plan):%Y-%m}")
