"""The buttons that change a day. Each sends the id of the puzzle that the curator saw there."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from puzzles.core import locks
from puzzles.core.days import long_date
from puzzles.core.errors import Conflict
from puzzles.core.queueing import wake
from puzzles.daily import schedule
from puzzles.daily.tasks import sweep
from puzzles.desk import curation, misfits
from puzzles.desk.admin import base, history
from puzzles.models import Daily, Puzzle
from puzzles.standings import voiding
from puzzles.standings.tasks import recount_days
from puzzles.web.staff import returning


class SeenForm(forms.Form):
    expected = forms.IntegerField(required=False)


class AssignForm(SeenForm):
    day = forms.DateField()
    puzzle = forms.ModelChoiceField(
        Puzzle.objects.library(), error_messages={"invalid_choice": "It is no longer there."}
    )


class SlotField(forms.Field):
    """A day with the puzzle seen on it, as DATE:ID. The id is left out for an empty day."""

    def to_python(self, value: str | None) -> tuple[date, int | None]:
        day, _, puzzle_id = (value or "").partition(":")
        return forms.DateField().clean(day), forms.IntegerField(required=False).clean(puzzle_id)


class MoveForm(forms.Form):
    source = SlotField(label="Day to move")
    target = SlotField(label="Day to move to")


class VoidForm(forms.Form):
    notice = forms.CharField(max_length=Daily._meta.get_field("void_notice").max_length)


@base.action
@transaction.atomic
def assign(request: HttpRequest) -> HttpResponse | None:
    form = base.cleaned(AssignForm(request.POST))
    day, puzzle = form["day"], form["puzzle"]
    try:
        curation.assign(puzzle, day, timezone.now(), form["expected"])
    except Conflict as conflict:
        if conflict.code != "day_taken":
            raise
        return redirect(
            reverse("admin:puzzles_day_replace", args=[day], query={"puzzle": puzzle.pk})
        )
    if question := _ask_if_far(request, AssignForm, day):
        return question
    history.log(request, [puzzle], f"Scheduled for {long_date(day)}.")
    _done(request, day, f"Scheduled “{puzzle}”.")
    return None


def replace_page(request: HttpRequest, day: date) -> HttpResponse:
    """Asks before one puzzle takes the day that a curator chose for another."""
    form = AssignForm({"day": day, "puzzle": request.GET.get("puzzle")})
    daily = schedule.daily_on(day)
    if not form.is_valid():
        messages.warning(request, "That puzzle is no longer there.")
    elif daily is None:
        messages.info(request, "This day has changed. Choose its puzzle again.")
    elif (puzzle := form.cleaned_data["puzzle"]) == daily.puzzle:
        messages.info(request, f"{long_date(day)} already has “{puzzle}”.")
    else:
        return base.page(
            request,
            "day_replace",
            "Replace this day’s puzzle?",
            daily=daily,
            puzzle=puzzle,
            misfit=misfits.on(day, puzzle),
            changes=history.of(Daily, day),
            boards=base.Boards.on_page(request, [daily.puzzle, puzzle]),
        )
    return redirect("admin:puzzles_day", day)


def misfit_page(request: HttpRequest) -> HttpResponse:
    """Asks before scheduling or moving puts a puzzle on a day whose recipe it is far from."""
    is_move = "source" in request.GET
    form = (MoveForm if is_move else AssignForm)(request.GET)
    if not (found := form.is_valid() and misfits.among(_placements(form))):
        return base.show_instead(request, "That has changed. Please choose again.")
    if is_move:
        way_back = reverse("admin:puzzles_day", args=[form.cleaned_data["source"][0]])
    else:
        way_back = reverse("admin:puzzles_puzzle_change", args=[found[0].puzzle.pk])
    return base.page(
        request,
        "day_misfit",
        "Far from the recipe",
        misfits=found,
        fields={name: request.GET.get(name, "") for name in (*form.fields, "next")},
        action=reverse("admin:puzzles_day_move" if is_move else "admin:puzzles_day_assign"),
        verb="Move" if is_move else "Schedule",
        way_back=way_back,
        boards=base.Boards.on_page(request, [misfit.puzzle for misfit in found]),
    )


def _placements(form: forms.Form) -> dict[date, Puzzle]:
    """Where a valid form would put each puzzle."""
    given = form.cleaned_data
    if isinstance(form, AssignForm):
        return {given["day"]: given["puzzle"]}
    source, target = given["source"][0], given["target"][0]
    arriving = {target: schedule.daily_on(source), source: schedule.daily_on(target)}
    return {day: daily.puzzle for day, daily in arriving.items() if daily}


def _ask_if_far(
    request: HttpRequest, form: type[forms.Form], *changed: date
) -> HttpResponse | None:
    """Undoes the change and leads to the question. Coming last, it never hides a refusal."""
    dailies = Daily.objects.filter(date__in=changed).select_related("puzzle")
    if "anyway" in request.POST or not misfits.among({one.date: one.puzzle for one in dailies}):
        return None
    transaction.set_rollback(True)
    query = {name: request.POST.get(name, "") for name in form.base_fields}
    query["next"] = returning.previous_page(request)
    return redirect(reverse("admin:puzzles_day_misfit", query=query))


@base.action
@transaction.atomic
def move(request: HttpRequest) -> HttpResponse | None:
    form = base.cleaned(MoveForm(request.POST))
    (source, expected), (target, expected_there) = form["source"], form["target"]
    swapped = curation.move(source, target, timezone.now(), expected, expected_there)
    if question := _ask_if_far(request, MoveForm, source, target):
        return question
    there, back = ("Swapped with",) * 2 if swapped else ("Moved to", "Moved from")
    history.log_days(request, {target: f"{back} {long_date(source)}."})
    _done(request, source, f"{there} {long_date(target)}.")
    wake(sweep)
    return None


@base.action
def reroll(request: HttpRequest, day: date) -> None:
    puzzle = curation.reroll(day, timezone.now(), _expected(request)).puzzle
    _done(request, day, f"Rolled a new {puzzle.width}×{puzzle.height} board, par {puzzle.par}.")


@base.action
@transaction.atomic
def keep(request: HttpRequest, day: date) -> None:
    daily = curation.keep(day, timezone.now(), _expected(request))
    _done(request, day, f"Kept “{daily.puzzle}”.")


@base.action
@transaction.atomic
def clear(request: HttpRequest, day: date) -> None:
    puzzle = curation.clear(day, timezone.now(), _expected(request))
    _done(request, day, f"Took “{puzzle}” off the calendar.")
    wake(sweep)


@base.action
def void(request: HttpRequest, day: date) -> None:
    notice = base.cleaned(VoidForm(request.POST))["notice"]
    daily = schedule.published_daily(day, timezone.now())
    with _locked(daily):
        if daily.voided_at:
            raise Conflict(
                "already_voided",
                f"{long_date(day)} is already voided, with the notice “{daily.void_notice}”. "
                f"To give it the notice “{notice}”, restore it and void it again."
                if notice != daily.void_notice
                else f"{long_date(day)} is already voided, with that notice.",
            )
        voiding.void(daily, notice, timezone.now())
        _done(request, day, f"Voided, with the notice “{notice}”")
    wake(recount_days)


@base.action
def restore(request: HttpRequest, day: date) -> None:
    daily = schedule.published_daily(day, timezone.now())
    with _locked(daily):
        if daily.voided_at is None:
            raise Conflict("not_voided", f"{long_date(day)} is not voided.")
        if request.POST.get("notice", daily.void_notice).split() != daily.void_notice.split():
            raise Conflict(
                "day_changed",
                f"Nothing was done. Since you opened this page, {long_date(day)} has been voided "
                f"anew, with the notice “{daily.void_notice}”.",
            )
        voiding.restore(daily)
        _done(request, day, "Restored to every table and streak.")
    wake(recount_days)


@contextmanager
def _locked(daily: Daily) -> Iterator[None]:
    """A transaction in which nobody else voids or restores a day."""
    with transaction.atomic():
        locks.lock_everyone()
        daily.refresh_from_db()
        yield


def _expected(request: HttpRequest) -> int | None:
    expected: int | None = base.cleaned(SeenForm(request.POST))["expected"]
    return expected


def _done(request: HttpRequest, day: date, change: str) -> None:
    history.log_days(request, {day: change})
    messages.success(request, f"{long_date(day)}: {change}")
