"""First attempts at dailies, for moderators to review. Nobody can edit one."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date as date_filter
from django.utils import timezone

from puzzles.core import permissions, reasons
from puzzles.models import Attempt
from puzzles.models.moderation import AWAITING_REVIEW
from puzzles.moderation import cases, finding, verdicts
from puzzles.moderation.admin.attempt_list import DayFilter, LookAheadPaginator, ReviewFilter
from puzzles.moderation.admin.base import ModeratedAdmin, Verdict, state_badge
from puzzles.play import disclosure
from puzzles.standings.outcomes import Outcome, outcome_of
from puzzles.web.identity import staff
from puzzles.web.tags import clock

_LOOKS = {Outcome.RANKED: "approved", Outcome.STRUCK: "rejected", Outcome.PLAYING: "pending"}
_STRIKE = Verdict(
    "strike",
    "Struck",
    "A struck result loses its rank and points, and still counts for the streak. "
    "The player will see the reason.",
    lambda moderator, ids, reason: verdicts.strike(moderator, ids, reason, timezone.now()),
    standard_reasons=reasons.ABOUT_A_RESULT,
)
_RESTORE = Verdict(
    "restore",
    "Restored",
    "The result returns to every table.",
    verdicts.restore,
    needs_reason=False,
    is_favour=True,
)
_APPROVE = Verdict(
    "approve",
    "Approved",
    "An approved solve keeps its rank and leaves the list of implausibly fast ones. "
    "The player is not told.",
    verdicts.approve,
    needs_reason=False,
    is_favour=True,
)
_DISMISS = Verdict(
    "dismiss",
    "Dismissed the case against",
    "The result stands and leaves the queue. The player is not told.",
    cases.dismiss_results,
    needs_reason=False,
    is_favour=True,
    words="Dismiss reports",
)
_REOPEN = Verdict(
    "reopen",
    "Reopened the case against",
    "The result returns to the queue.",
    cases.reopen_results,
    needs_reason=False,
    is_favour=True,
    words="Reopen",
)


@admin.register(Attempt)
class AttemptAdmin(ModeratedAdmin):
    permission = permissions.STRIKE
    noun = "result"
    verdicts = (_STRIKE, _RESTORE, _APPROVE, _DISMISS, _REOPEN)

    change_form_template = "moderation/attempt.html"
    fields = ["player"]
    view_on_site = False
    actions = ["strike", "restore", "approve"]
    ordering = ["-started_at"]
    search_fields = ["player__username"]
    search_help_text = "Part of a player’s name"
    list_display = ["player", "day", "score", "par", "time", "outcome", "strike_reason"]
    list_filter = [ReviewFilter, ("daily__date", DayFilter)]
    list_select_related = ()
    address_filters = frozenset({"player", "daily__date__gte", "daily__date__lt", "review"})

    def player_id_of(self, subject: Attempt) -> int:
        return subject.player_id

    def verdicts_for(self, subject: Attempt) -> list[Verdict]:
        possible = {
            _STRIKE: subject.is_solved and not subject.struck_at,
            _RESTORE: subject.struck_at is not None,
            _APPROVE: Attempt.objects.filter(AWAITING_REVIEW, pk=subject.pk).exists(),
            _DISMISS: cases.is_result_reported(subject),
            _REOPEN: cases.is_result_dismissed(subject),
        }
        return [verdict for verdict, applies in possible.items() if applies]

    @admin.action(description="Strike from every table", permissions=["moderate"])
    def strike(self, request: HttpRequest, results: QuerySet[Attempt]) -> HttpResponse:
        return self.ask(request, results, _STRIKE)

    @admin.action(description="Restore", permissions=["moderate"])
    def restore(self, request: HttpRequest, results: QuerySet[Attempt]) -> HttpResponse:
        return self.ask(request, results, _RESTORE)

    @admin.action(description="Approve: fast, but let it stand", permissions=["moderate"])
    def approve(self, request: HttpRequest, results: QuerySet[Attempt]) -> HttpResponse:
        return self.ask(request, results, _APPROVE)

    @admin.display(description="Daily", ordering="daily__date")
    def day(self, attempt: Attempt) -> str:
        daily = attempt.daily
        return f"{daily}, {date_filter(daily.date, 'j M Y')}" if daily else ""

    def par(self, attempt: Attempt) -> int:
        return attempt.puzzle.proven_par

    @admin.display(ordering="elapsed_ms")
    def time(self, attempt: Attempt) -> str | None:
        elapsed = attempt.elapsed_ms
        return None if elapsed is None else f"{clock(elapsed)}.{elapsed % 1000 // 100}"

    def outcome(self, attempt: Attempt) -> str:
        outcome = outcome_of(attempt)
        return state_badge(outcome.label, _LOOKS.get(outcome, ""))

    def case_of(self, request: HttpRequest, subject: Any) -> dict[str, Any]:
        shown = disclosure.may_see_answers(staff(request), subject.daily, timezone.now())
        presses = subject.presses if shown else []
        return {
            "title": "Attempt",
            "outcome": self.outcome(subject),
            "time": self.time(subject),
            "is_fast": _APPROVE in self.verdicts_for(subject),
            "may_see_answers": shown,
            "positions": [*map(subject.puzzle.board.geometry.position, presses)],
        }

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return finding.first_attempts().prefetch_related("player", "daily", "puzzle")

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> Paginator[Any]:
        # Django pages one attempt's history with this too.
        if queryset.model is not Attempt:
            return super().get_paginator(request, queryset, per_page, *args, **kwargs)
        return LookAheadPaginator(queryset, per_page, request.GET.get(PAGE_VAR, ""))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        return finding.by_name(queryset, search_term) if search_term else queryset, False
