"""First attempts at dailies, for moderators to review. Nobody can edit one."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from puzzles.core import permissions
from puzzles.models import Attempt
from puzzles.moderation import verdicts
from puzzles.moderation.admin.base import ModeratedAdmin, Verdict
from puzzles.play import disclosure
from puzzles.players.models import Player
from puzzles.standings.outcomes import outcome_of
from puzzles.web.identity import staff
from puzzles.web.tags import clock

_FACTS = ["player", "day", "outcome", "score", "par", "time", "points", "started_at", "ended_at"]
_LONGEST_ID = 18
_FILTERS = {"player", "daily__date__gte", "daily__date__lt", "review"}
_STRIKE = Verdict(
    "strike",
    "Struck",
    "A struck result loses its rank and points, and still counts for the streak. "
    "The player will see the reason.",
    lambda moderator, ids, reason: verdicts.strike(moderator, ids, reason, timezone.now()),
)
_RESTORE = Verdict(
    "restore",
    "Restored",
    "The result returns to every table.",
    verdicts.restore,
    needs_reason=False,
)
_APPROVE = Verdict(
    "approve",
    "Approved",
    "An approved solve keeps its rank and leaves the list of implausibly fast ones. "
    "The player is not told.",
    verdicts.approve,
    needs_reason=False,
)


class ReviewFilter(admin.SimpleListFilter):
    title = "review"
    parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("fast", "Implausibly fast"),
            ("approved", "Approved"),
            ("struck", "Struck"),
            ("ranked", "Ranked"),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        match self.value():
            case "fast":
                return queryset.filter(verdicts.AWAITING_REVIEW)
            case "approved":
                return queryset.filter(approved=True)
            case "struck":
                return queryset.filter(struck_at__isnull=False)
            case "ranked":
                return queryset.filter(ranked=True)
        return queryset


@admin.register(Attempt)
class AttemptAdmin(ModeratedAdmin):
    permission = permissions.STRIKE
    noun = "result"
    verdicts = (_STRIKE, _RESTORE, _APPROVE)

    view_on_site = False
    actions = ["strike", "restore", "approve"]
    ordering = ["-started_at"]
    search_fields = ["player__username"]
    search_help_text = "Part of a player’s name"
    list_display = ["player", "day", "score", "par", "time", "outcome", "strike_reason"]
    list_filter = [ReviewFilter, "daily__date"]

    def verdicts_for(self, subject: Attempt) -> list[Verdict]:
        if Attempt.objects.filter(verdicts.AWAITING_REVIEW, pk=subject.pk).exists():
            return [_STRIKE, _APPROVE]
        return [_RESTORE if subject.struck_at else _STRIKE] if subject.is_solved else []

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
        return f"{attempt.daily}, {attempt.daily and attempt.daily.date}"

    def par(self, attempt: Attempt) -> int:
        return attempt.puzzle.proven_par

    @admin.display(ordering="elapsed_ms")
    def time(self, attempt: Attempt) -> str | None:
        elapsed = attempt.elapsed_ms
        return None if elapsed is None else f"{clock(elapsed)}.{elapsed % 1000 // 100}"

    def outcome(self, attempt: Attempt) -> str:
        return outcome_of(attempt).label

    @admin.display(description="Presses (column, row)")
    def shown_presses(self, attempt: Attempt) -> str:
        positions = map(attempt.puzzle.board.geometry.position, attempt.presses)
        listed = " ".join(f"({column}, {row})" for column, row in positions)
        if not attempt.ranked:
            return listed
        return format_html('{} <a href="{}">Watch</a>', listed, reverse("watch", args=[attempt.pk]))

    @admin.display(description="Presses")
    def withheld_presses(self, attempt: Attempt) -> str:
        return "Shown once your own attempt at this daily has ended, or its day has closed."

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        # Other kinds count for nothing, and a curator's test would give away a future answer.
        firsts = Attempt.objects.firsts().filter(player__is_guest=False)
        return firsts.select_related("player", "daily", "puzzle")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        shown = disclosure.may_see_answers(staff(request), obj.daily, timezone.now())
        presses = "shown_presses" if shown else "withheld_presses"
        return [*_FACTS, presses, *(["struck_at", "strike_reason"] if obj.struck_at else [])]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        if search_term:
            named = Player.objects.filter(verdicts.name_contains(search_term))
            queryset = queryset.filter(player__in=named)
        return queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # The list takes any field as a filter in its address, which would spell out the presses.
        return lookup in _FILTERS and (lookup != "player" or len(value) <= _LONGEST_ID)
