"""A filtered page of thumbnails with buttons for the ticked ones, for puzzles and candidates."""

import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.actions import delete_selected
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse

from puzzles.core.errors import Invalid
from puzzles.daily import schedule
from puzzles.desk import library
from puzzles.desk.admin import base, history
from puzzles.models import Puzzle
from puzzles.models.puzzle import DIFFICULTIES, MAX_SIDE, TECHNIQUE_CHOICES
from puzzles.web.paging import page_of
from puzzles.web.staff.search import has_every_word

PAGE_SIZE = 60

_UNSCHEDULED = Q(daily=None)
SHELVES = {
    "all": ("All", Q()),
    "candidate": ("To review", Q(review=Puzzle.Review.CANDIDATE)),
    "approved": ("Approved, not scheduled", _UNSCHEDULED & Q(review=Puzzle.Review.APPROVED)),
    "rejected": ("Rejected", Q(review=Puzzle.Review.REJECTED)),
    "scheduled": ("Scheduled", ~_UNSCHEDULED & Q(daily__number=None)),
    "published": ("Published", Q(daily__number__isnull=False)),
    "pending": ("Pending", Q(status=Puzzle.Status.PENDING)),
    "failed": ("Failed", Q(status=Puzzle.Status.FAILED)),
}
_VERDICTS = {"approve": Puzzle.Review.APPROVED, "reject": Puzzle.Review.REJECTED}


class FilterForm(forms.Form):
    show = forms.ChoiceField(choices=[(name, label) for name, (label, _) in SHELVES.items()])
    size = forms.ChoiceField(required=False)
    par = forms.IntegerField(required=False, min_value=1, max_value=MAX_SIDE**2)
    difficulty = forms.ChoiceField(required=False, choices=[("", "Any"), *DIFFICULTIES])
    technique = forms.ChoiceField(required=False, choices=[("", "Any"), *TECHNIQUE_CHOICES])
    q = forms.CharField(label="Title, author or number", required=False, max_length=80)

    def __init__(self, query: dict[str, Any], puzzles: QuerySet[Puzzle]) -> None:
        super().__init__(query, label_suffix="")
        self.puzzles = puzzles
        sizes = puzzles.values_list("width", "height").distinct().order_by("width", "height")
        self.fields["size"].choices = [  # type: ignore[attr-defined]
            ("", "Any"),
            *((f"{width}x{height}", f"{width}×{height}") for width, height in sizes),
        ]

    def results(self) -> QuerySet[Puzzle]:
        if not self.is_valid():
            return self.puzzles.none()
        chosen = self.cleaned_data
        found = self.puzzles.filter(SHELVES[chosen["show"]][1])
        found = found.filter(
            **{name: chosen[name] for name in ("par", "difficulty", "technique") if chosen[name]}
        )
        if chosen["size"]:
            width, height = chosen["size"].split("x")
            found = found.filter(width=width, height=height)
        if words := chosen["q"]:
            in_text = has_every_word(words, ["title", "author"])
            found = found.filter(in_text | _sent_by(words) | _numbered(words))
        return found


def _sent_by(words: str) -> Q:
    is_named = Q(submission__player__stays_anonymous=False)
    return is_named & has_every_word(words, ["submission__player__username"])


def _numbered(words: str) -> Q:
    """The names that the desk makes up: "5×5 board 97" by id, and "Puzzle 12" by its daily."""
    if board := re.fullmatch(r"(?i)(?:(?:\d+[×x]\d+ +)?board +)?(\d{1,9})", words):
        return Q(pk=int(board[1]))
    if daily := re.fullmatch(r"(?i)(?:puzzle|no\.?|#) *(\d{1,9})", words):
        return Q(daily__number=int(daily[1]))
    return Q()


class SelectionForm(forms.Form):
    # The name that Django's page for confirming a deletion sends back.
    _selected_action = base.PuzzlesField(required=True)


def browse(request: HttpRequest, puzzles: QuerySet[Puzzle], shelf: str) -> dict[str, Any]:
    """The context of gallery.html. `shelf` is the one shown until the curator picks another."""
    filters = FilterForm({"show": shelf, **request.GET.dict()}, puzzles)
    results = filters.results().select_related("daily").order_by("-pk")
    page = page_of(request, results, PAGE_SIZE)
    return {"filters": filters, "page": page, "boards": base.Boards.on_page(request, page)}


@base.action
def act_on_ticked(request: HttpRequest) -> HttpResponse | None:
    chosen = request.POST.get("action", "")
    needs = {"delete_selected": "delete_puzzle", "schedule": "change_daily"}
    base.require(request, needs.get(chosen, "change_puzzle"))
    puzzles = base.cleaned(SelectionForm(request.POST))["_selected_action"]
    if chosen == "schedule":
        only = "&".join(f"only={puzzle.pk}" for puzzle in puzzles)
        return redirect(f"{reverse('admin:puzzles_fill')}?{only}")
    if chosen not in ("delete_selected", *_VERDICTS):
        raise Invalid("bad_form", "Choose what to do with the ticked puzzles.")
    with schedule.calendar_lock():
        if chosen == "delete_selected":
            return delete_selected(admin.site.get_model_admin(Puzzle), request, puzzles)
        _review(request, puzzles, _VERDICTS[chosen])
    return None


def _review(request: HttpRequest, puzzles: QuerySet[Puzzle], verdict: Puzzle.Review) -> None:
    overtaken = [
        puzzle
        for puzzle in puzzles
        if puzzle.review not in (verdict, request.POST.get(f"review-{puzzle.pk}", puzzle.review))
    ]
    if overtaken:
        listed = "; ".join(f"“{puzzle}” is now {puzzle.review}" for puzzle in overtaken)
        messages.warning(request, f"Left alone, since another curator has decided: {listed}.")
        puzzles = puzzles.exclude(pk__in=[puzzle.pk for puzzle in overtaken])
    if not puzzles:
        return
    changed = library.review(puzzles, verdict)
    history.log(request, changed, f"{verdict.label}.")
    summary = f"{verdict.label} {len(changed)} puzzle{pluralize(len(changed))}."
    unchanged = [puzzle for puzzle in puzzles if puzzle not in changed and puzzle.review != verdict]
    if kept := sum(puzzle.pack_boards.listed().exists() for puzzle in unchanged):
        summary += f" {kept} {pluralize(kept, 'is,are')} in a pack, and cannot be {verdict}."
    if skipped := len(puzzles) - len(changed) - kept:
        summary += f" {skipped} {pluralize(skipped, 'was,were')} already {verdict} or scheduled."
    messages.success(request, summary)
