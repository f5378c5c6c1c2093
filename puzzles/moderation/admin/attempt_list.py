"""The filters and pages of the list of attempts, none of which reads the whole table."""

from datetime import date
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest

from puzzles.models import Attempt
from puzzles.models.moderation import APPROVED, AWAITING_REVIEW, STRUCK
from puzzles.moderation import finding
from puzzles.web.staff.model_admin import ForgivingPaginator

PAGES_AHEAD = 10
_FEW = {"fast": AWAITING_REVIEW, "approved": APPROVED, "struck": STRUCK}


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
        if few := _FEW.get(self.value() or ""):
            return finding.among_the_few(queryset, few)
        return queryset.filter(ranked=True) if self.value() == "ranked" else queryset


class DayFilter(admin.DateFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        texts = [request.GET.get(name) for name in ("daily__date__gte", "daily__date__lt")]
        try:
            first, end = (date.fromisoformat(text) if text else None for text in texts)
        except ValueError as error:
            raise IncorrectLookupParameters(error) from None
        return finding.between(queryset, first, end) if first or end else queryset


class LookAheadPaginator(ForgivingPaginator):
    """Counts no further than a few pages past the one that is asked for."""

    def __init__(self, attempts: QuerySet[Attempt], per_page: int, page: str) -> None:
        super().__init__(attempts, per_page)
        self.attempts = attempts
        number = int(page) if page.isdecimal() and len(page) < 10 else 1
        self.most = (number - 1 + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        return self.attempts.order_by("-started_at").values("pk")[: self.most].count()

    @property
    def may_have_more(self) -> bool:
        return self.count == self.most
