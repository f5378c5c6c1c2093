"""Keeping the daily totals. Each write is one row, made after the counting and outside it."""

from datetime import date, datetime, timedelta

from django.db.models import Min, QuerySet

from puzzles.core import bulk, days
from puzzles.desk.insights import counting
from puzzles.models.insights import DayTotal
from puzzles.players.models import Player

FIGURES = (
    "players",
    "newcomers",
    "back_next_day",
    "back_next_week",
    "sign_ups",
    "tries",
    "give_ups",
    "at_par",
    "efficiency",
)
DAYS_PER_STEP = 7
ROWS_PER_INSERT = 50
# A deletion counts no further back than this, so that it stays quick on a site with no worker.
DAYS_KEPT_AT_DELETION = 7


def count_open_days(now: datetime) -> None:
    for day in _dates(days.oldest_open_date(now), days.date_at(now)):
        _count(DayTotal.objects.get_or_create(date=day)[0], now)


def count_closed_days(now: datetime) -> bool:
    """One step, newest day first. Returns whether any are left."""
    _add_missing_days(now)
    for total in owed(now).order_by("-date")[:DAYS_PER_STEP]:
        _count(total, now)
    return owed(now).exists()


def owed(now: datetime) -> QuerySet[DayTotal]:
    return DayTotal.objects.filter(is_final=False, date__lt=days.oldest_open_date(now))


def keep_share_of(player: Player, now: datetime) -> None:
    """Before a deletion: the days still to be counted would lose this player with the attempts."""
    today = days.date_at(now)
    recent = _dates(today - timedelta(days=DAYS_KEPT_AT_DELETION), today)
    final = set(DayTotal.objects.filter(date__in=recent, is_final=True).values_list("date"))
    for day in (day for day in recent if (day,) not in final):
        share = counting.figures_of(day, is_over=True, only=player)
        if any(share.values()):
            total, _ = DayTotal.objects.select_for_update().get_or_create(date=day)
            total.departed = {name: total.departed.get(name, 0) + share[name] for name in FIGURES}
            total.departures += 1
            total.save(update_fields=["departed", "departures"])


def _count(total: DayTotal, now: datetime) -> None:
    is_over = days.has_closed(total.date, now)
    found = counting.figures_of(total.date, is_over=is_over)
    figures = {name: found[name] + total.departed.get(name, 0) for name in FIGURES}
    # After a deletion meanwhile, that player may be in both parts. The next step counts again.
    unchanged = DayTotal.objects.filter(pk=total.pk, is_final=False, departures=total.departures)
    unchanged.update(**figures, counted_at=now, is_final=is_over)


def _add_missing_days(now: datetime) -> None:
    """An empty row for each day since play began, which is the list of work to do."""
    first_row = DayTotal.objects.aggregate(first=Min("date"))["first"]
    first = min(filter(None, [first_row, counting.first_day_of_play(), days.date_at(now)]))
    known = set(DayTotal.objects.values_list("date", flat=True))
    missing = [DayTotal(date=day) for day in _dates(first, days.date_at(now)) if day not in known]
    for batch in bulk.batches(missing, ROWS_PER_INSERT):
        DayTotal.objects.bulk_create(batch, ignore_conflicts=True)


def _dates(first: date, last: date) -> list[date]:
    return [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
