"""Players' boards on the Candidates page, and the page where each is accepted or declined."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib.admin.models import ADDITION, LogEntry
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from puzzles.core.errors import RuleError
from puzzles.desk import library, previews
from puzzles.desk.admin import base, history
from puzzles.models.submissions import MAX_NOTE_LENGTH, MAX_TITLE_LENGTH, Submission
from puzzles.submissions import deciding
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import staff
from puzzles.web.staff import drafts

SHOWN = 60


class DecisionForm(drafts.DraftedForm, forms.Form):
    title = forms.CharField(
        max_length=MAX_TITLE_LENGTH,
        required=False,
        help_text="Public once you accept it. Mend it if you need to.",
    )
    note = forms.CharField(
        label="Note to the player",
        max_length=MAX_NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "prose"}),
        help_text="Needed if you decline. Only they see it, and without your name.",
    )


def queue(request: HttpRequest) -> dict[str, Any]:
    """The context of sent_boards.html. The longest wait comes first."""
    waiting = Submission.objects.waiting().select_related("player").order_by("pk")
    oldest = list(waiting[:SHOWN])
    twins = deciding.twins(oldest)
    return {
        "count": waiting.count(),
        "oldest": [(one, one.key in twins) for one in oldest],
        "boards": base.Boards.on_page(request, [one.as_sent for one in oldest]),
    }


def review(request: HttpRequest, submission_id: int) -> HttpResponse:
    if request.method == "POST":
        base.require(request, "add_puzzle")
    try:
        submission = deciding.waiting(submission_id)
    except RuleError as error:
        return base.show_instead(request, error.detail)
    form = bound(DecisionForm, request, title=submission.title)
    if form.is_valid():
        with showing_refusals(form):
            decide = {"accept": _accept, "decline": _decline}.get(request.POST.get("verdict", ""))
            if decide:
                decide(request, submission, form.cleaned_data, timezone.now())
                return redirect("admin:puzzles_batch_changelist")
    twin = deciding.twins([submission]).get(submission.key)
    same_board = Submission.objects.waiting().filter(key=submission.key)
    return base.page(
        request,
        "submission",
        submission.title,
        submission=submission,
        puzzle=submission.as_sent,
        boards=base.Boards.on_page(request, [submission.as_sent]),
        form=form,
        twin=twin,
        daily=twin and library.daily_of(twin),
        earlier=same_board.filter(pk__lt=submission.pk).order_by("pk").first(),
    )


@base.action
def reveal(request: HttpRequest, submission_id: int) -> None:
    previews.record(staff(request), [deciding.waiting(submission_id).key], timezone.now())


def _accept(
    request: HttpRequest, submission: Submission, given: dict[str, str], now: datetime
) -> None:
    puzzle = deciding.prove(submission)
    with transaction.atomic():
        deciding.accept(submission, puzzle, given["title"], given["note"], now)
        LogEntry.objects.log_actions(
            staff(request).pk, [puzzle], ADDITION, "Accepted from a player."
        )
    drafts.report_saved(request, f"Accepted “{puzzle}”. It can now be scheduled, or join a pack.")


@transaction.atomic
def _decline(
    request: HttpRequest, submission: Submission, given: dict[str, str], now: datetime
) -> None:
    deciding.decline(submission, given["note"], now)
    history.log(request, [submission], f"Declined: {given['note']}")
    drafts.report_saved(request, f"Declined “{submission.title}”. The player can read your note.")
