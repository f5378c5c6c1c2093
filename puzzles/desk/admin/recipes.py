"""The week's recipes, edited together on one page."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import URLPattern
from django.utils import timezone

from puzzles.core.errors import RuleError
from puzzles.core.queueing import wake
from puzzles.daily import recipes, schedule
from puzzles.daily.tasks import sweep
from puzzles.desk import planning
from puzzles.desk.admin import base, history
from puzzles.models import Recipe
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from puzzles.web.staff import drafts
from puzzles.web.staff.conflicts import ConflictCheckedForm
from solver.coach import TECHNIQUES

_SIZES = forms.Select(choices=[(side, f"{side}×{side}") for side in range(MIN_SIDE, MAX_SIDE + 1)])


class RecipeForm(ConflictCheckedForm[Recipe]):
    class Meta:
        model = Recipe
        fields = recipes.SETTINGS
        labels = {"min_side": "Smallest", "max_side": "Largest"}
        widgets = {"min_side": _SIZES, "max_side": _SIZES}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Validating writes what was typed into the instance.
        self.stored = copy(self.instance)

    def clean(self) -> None:
        super().clean()
        if self.has_changed() and not self.errors:
            try:
                recipes.require_feasible(Recipe(**self.cleaned_data))
            except RuleError as error:
                raise forms.ValidationError(error.detail) from None


@admin.register(Recipe)
class RecipeAdmin(base.DeskAdmin[Recipe]):
    """There are always seven, so none can be added or deleted."""

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", week_page, "recipe_changelist", "view_recipe"),
            self.route("<int:pk>/change/", find_recipe, "recipe_change", "view_recipe"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


def week_page(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    if posted is not None:
        base.require(request, "change_recipe")
    # Checking a recipe is slow only the first time, so that is done before the lock is taken.
    if all(row.is_valid() for row in _rows(posted)):
        with schedule.calendar_lock():
            rows = _rows(posted)
            if all(row.is_valid() for row in rows):
                _save(request, [(row.stored, row.instance) for row in rows if row.has_changed()])
                return redirect("admin:puzzles_recipe_changelist")
    return base.page(
        request,
        "recipes",
        "Weekly recipes",
        rows=_rows(posted),
        refused=bool(posted),
        techniques=TECHNIQUES.values(),
    )


def _rows(posted: QueryDict | None) -> list[RecipeForm]:
    return [RecipeForm(posted, instance=one, prefix=str(one).lower()) for one in recipes.week()]


def find_recipe(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("admin:puzzles_recipe_changelist")


def _save(request: HttpRequest, changes: list[tuple[Recipe, Recipe]]) -> None:
    for old, new in changes:
        stale = planning.change_recipe(new, timezone.now())
        history.log(request, [new], f"Changed from {old.summary} to {new.summary}.")
        history.log_days(request, dict.fromkeys(stale, "Emptied, to follow the new recipe."))
        renewal = f" {len(stale)} automatic day{pluralize(len(stale))} will be made anew."
        drafts.report_saved(request, f"{new} is now {new.summary}.{renewal if stale else ''}")
    if changes:
        wake(sweep)
    else:
        drafts.report_saved(request, "Nothing was changed.")
