"""The buttons that change a day. Each sends the id of the puzzle that the curator saw there."""

from datetime import date

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from puzzles.core.days import long_date
from puzzles.core.errors import Conflict
from puzzles.core.queueing import wake
from puzzles.daily import schedule
from puzzles.daily.tasks import sweep
from puzzles.desk import curation
from puzzles.desk.admin import base, history
from puzzles.models import Daily, Puzzle
from puzzles.standings import voiding
from puzzles.standings.tasks import recount_days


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
def assign(request: HttpRequest) -> None:
    form = base.cleaned(AssignForm(request.POST))
    day, puzzle = form["day"], form["puzzle"]
    curation.assign(puzzle, day, timezone.now(), form["expected"])
    history.log(request, [puzzle], f"Scheduled for {long_date(day)}.")
    _done(request, day, f"Scheduled “{puzzle}”.")


@base.action
@transaction.atomic
def move(request: HttpRequest) -> None:
    form = base.cleaned(MoveForm(request.POST))
    (source, expected), (target, expected_there) = form["source"], form["target"]
    swapped = curation.move(source, target, timezone.now(), expected, expected_there)
    there, back = ("Swapped with",) * 2 if swapped else ("Moved to", "Moved from")
    history.log_days(request, {target: f"{back} {long_date(source)}."})
    _done(request, source, f"{there} {long_date(target)}.")
    wake(sweep)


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
    with transaction.atomic():
        voiding.void(daily, notice, timezone.now())
        _done(request, day, f"Voided, with the notice “{notice}”")
    wake(recount_days)


@base.action
def restore(request: HttpRequest, day: date) -> None:
    daily = schedule.published_daily(day, timezone.now())
    if daily.voided_at is None:
        raise Conflict("not_voided", f"{long_date(day)} is not voided.")
    with transaction.atomic():
        voiding.restore(daily)
        _done(request, day, "Restored to every table and streak.")
    wake(recount_days)


def _expected(request: HttpRequest) -> int | None:
    expected: int | None = base.cleaned(SeenForm(request.POST))["expected"]
    return expected


def _done(request: HttpRequest, day: date, change: str) -> None:
    history.log_days(request, {day: change})
    messages.success(request, f"{long_date(day)}: {change}")
