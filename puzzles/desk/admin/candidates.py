"""Asking for candidates, watching them arrive, and reviewing them."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import BigIntegerField, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone

from puzzles.core import workers
from puzzles.core.errors import RuleError
from puzzles.core.queueing import wake
from puzzles.daily import schedule
from puzzles.desk import candidates, planning
from puzzles.desk.admin import base, gallery, history, submissions
from puzzles.desk.tasks import generate_candidates
from puzzles.models import Puzzle
from puzzles.models.candidates import Batch
from puzzles.models.puzzle import DIFFICULTIES, MAX_SIDE, MIN_SIDE, SHAPE_CHOICES, TECHNIQUE_CHOICES
from puzzles.web.identity import staff

A_MONTH_WITH_SPARES = 42
RECENT_BATCHES = 5
STOPPED_BATCHES_SHOW_FOR = timedelta(hours=1)


def _side_field(label: str) -> forms.Field:
    sides = [(side, side) for side in range(MIN_SIDE, MAX_SIDE + 1)]
    return forms.TypedChoiceField(label=label, choices=sides, coerce=int, initial=5)


def _par_field(label: str) -> forms.Field:
    any_par = forms.NumberInput({"placeholder": "Any"})
    return forms.IntegerField(
        label=label, min_value=1, max_value=MAX_SIDE**2, required=False, widget=any_par
    )


class ByRecipeForm(forms.Form):
    wanted = forms.IntegerField(
        label="How many", min_value=1, max_value=candidates.MAX_BATCH, initial=A_MONTH_WITH_SPARES
    )
    # The newest batch when the page was opened.
    newest = forms.IntegerField(
        required=False, min_value=0, max_value=BigIntegerField.MAX_BIGINT, widget=forms.HiddenInput
    )

    def batch(self) -> Batch:
        return Batch(**self._order())

    def is_sent_again(self) -> bool:
        newest = self.cleaned_data["newest"]
        same = Batch.objects.filter(**{"width": None} | self._order())
        return newest is not None and same.filter(pk__gt=newest).exists()

    def _order(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "newest"}


class ToOrderForm(ByRecipeForm):
    width = _side_field("Columns")
    height = _side_field("Rows")
    min_par = _par_field("Lowest par")
    max_par = _par_field("Highest par")
    difficulty = forms.ChoiceField(choices=[("", "Any"), *DIFFICULTIES], required=False)
    technique = forms.ChoiceField(choices=[("", "Any"), *TECHNIQUE_CHOICES], required=False)
    shape = forms.TypedChoiceField(choices=SHAPE_CHOICES, required=False, empty_value="cross")
    symmetric = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not self.errors:
            try:
                candidates.require_feasible(self.batch())
            except RuleError as error:
                raise forms.ValidationError(error.detail) from None


@admin.register(Batch)
class CandidatesAdmin(base.DeskAdmin[Batch]):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", candidates_page, "batch_changelist", "view_batch"),
            self.route("add/", self.request_page, "batch_add", "add_batch"),
            self.route("progress/", progress, "batch_progress", "view_batch"),
            self.route("<int:pk>/stop/", stop, "batch_stop", "add_batch"),
            self.route("<int:pk>/change/", find_batch, "batch_change", "view_batch"),
            self.route("sent/<int:submission_id>/", submissions.review, "submission", "view_batch"),
            self.route(
                "sent/<int:submission_id>/reveal/",
                submissions.reveal,
                "submission_reveal",
                "view_batch",
            ),
        ]

    def request_page(self, request: HttpRequest) -> HttpResponse:
        posted = request.POST if request.method == "POST" else None
        is_to_order = posted is not None and "width" in posted
        seen = Batch.objects.aggregate(newest=Max("pk", default=0))
        by_recipe = ByRecipeForm(None if is_to_order else posted, initial=seen, auto_id="recipe_%s")
        to_order = ToOrderForm(posted if is_to_order else None, initial=seen | {"wanted": 12})
        form = to_order if is_to_order else by_recipe
        if not form.is_valid():
            return base.page(
                request, "generate", "Generate candidates", by_recipe=by_recipe, to_order=to_order
            )
        with schedule.calendar_lock():
            if form.is_sent_again():
                messages.info(
                    request, "That batch has already been asked for. For another, generate again."
                )
            else:
                batch = form.batch()
                batch.save()
                self.log_addition(request, batch, "Asked for candidates.")
                wake(generate_candidates)
        return redirect("admin:puzzles_batch_changelist")


def candidates_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return gallery.act_on_ticked(request)
    # Batches first: one that ends between the two queries must not look as if it were all shown.
    batches = list(_worth_showing())
    offered = Q(batch__isnull=False) | Q(origin=Puzzle.Origin.SUBMITTED)
    shelf = gallery.browse(request, Puzzle.objects.filter(offered), "candidate")
    return base.page(
        request,
        "candidates",
        "Candidates",
        batches=batches,
        recent_batches=Batch.objects.filter(made__gt=0).order_by("-pk")[:RECENT_BATCHES],
        sent=submissions.queue(request),
        ready=planning.ready().count(),
        **shelf,
    )


def progress(request: HttpRequest) -> JsonResponse:
    running = dict(Batch.objects.running().values_list("pk", "made"))
    is_alive = workers.is_recent(workers.last_seen(), timezone.now())
    return JsonResponse({"running": running, "worker_is_alive": is_alive})


@base.action
@transaction.atomic
def stop(request: HttpRequest, pk: int) -> None:
    batch = Batch.objects.filter(pk=pk).first()
    if batch and candidates.stop(batch, f"Stopped by {staff(request)}."):
        history.log(request, [batch], "Stopped.")
        messages.success(request, "Stopped. The boards made so far are kept.")
    else:
        messages.info(request, "That batch had already ended.")


def find_batch(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("admin:puzzles_batch_changelist")


def _worth_showing() -> QuerySet[Batch]:
    recent = Q(created_at__gt=timezone.now() - STOPPED_BATCHES_SHOW_FOR)
    stopped = Batch.objects.filter(recent).exclude(stopped_because="")
    return (Batch.objects.running() | stopped).order_by("-pk")
