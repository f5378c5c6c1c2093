"""Taking a day out of every table and streak, and putting it back."""

from datetime import date, datetime

from django.db import transaction

from puzzles.domain import locks, ranking
from puzzles.domain.errors import Conflict, Invalid
from puzzles.models import Attempt, Daily


@transaction.atomic
def void(daily: Daily, notice: str, now: datetime) -> None:
    if daily.number is None:
        raise Conflict("not_published", "Only a published day can be voided.")
    if not notice.strip():
        raise Invalid("no_notice", "Say why the day is voided. Players will see it.")
    _set_void(daily, now, notice.strip())


@transaction.atomic
def restore(daily: Daily) -> None:
    _set_void(daily, None, "")


def voided_between(first: date, last: date) -> list[Daily]:
    """The days that a table leaves out, for it to say why."""
    voided = Daily.objects.filter(date__range=(first, last), voided_at__isnull=False)
    return list(voided.order_by("date"))


def _set_void(daily: Daily, voided_at: datetime | None, notice: str) -> None:
    locks.lock_everyone()
    daily.voided_at, daily.void_notice = voided_at, notice
    daily.save(update_fields=["voided_at", "void_notice"])
    # Someone who missed this day and solved the next has two runs to join, or one to split.
    following = Daily.objects.counting().filter(date__gt=daily.date).order_by("date")[:1]
    ranking.refresh(Attempt.objects.filter(daily__in=[daily, *following]))
