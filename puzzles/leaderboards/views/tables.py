from datetime import date, datetime, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core import days
from puzzles.core.errors import Missing
from puzzles.core.periods import Span
from puzzles.daily import schedule
from puzzles.leaderboards.excerpts import Cut
from puzzles.models import Daily
from puzzles.play import attempts, disclosure
from puzzles.players.models import Player
from puzzles.standings import voiding
from puzzles.standings.day_table import PAGE_SIZE, DayTable
from puzzles.standings.outcomes import outcome_of
from puzzles.standings.period_table import PeriodTable
from puzzles.standings.ranking import is_shared
from puzzles.standings.streak_table import StreakTable
from puzzles.web.identity import current_player
from puzzles.web.paging import requested_date, requested_page, rows_before
from puzzles.web.score_bars import score_bars

# How long a table with no dates of its own mentions a voided day.
VOID_NOTICE_LASTS = timedelta(days=7)


@require_safe
@never_cache
def day_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    now = timezone.now()
    today, player = days.date_at(now), current_player(request)
    if chosen := requested_date(request):
        return _go_to_nearest_day(request, chosen, now)
    try:
        daily = schedule.published_daily(day or today, now)
    except Missing:
        if day is None or day >= today:
            raise
        return _go_to_nearest_day(request, day, now)
    table = DayTable.of(daily)
    context = _table_context(request, table, player)
    me = context["me"]
    unplaced = None if me else attempts.first_attempt(player, daily)
    dates = Daily.objects.published().order_by("date").values_list("date", flat=True)
    earlier = dates.filter(date__lt=daily.date).last()
    later = daily.date < today and (dates.filter(date__gt=daily.date).first() or today)
    context |= {
        "tab": "day",
        "daily": daily,
        "day": daily.date,
        "today": today,
        "earlier_url": earlier and reverse("leaderboard_day", args=[earlier]),
        "later_url": later and reverse("leaderboard_day", args=[later]),
        "voided": [daily] if daily.voided_at else [],
        "is_open": not days.has_closed(daily.date, now),
        "closes_at": days.closes_at(daily.date),
        "unplaced": unplaced,
        "outcome": unplaced and outcome_of(unplaced),
        "may_watch": disclosure.may_watch_table(player, me, daily, now),
        "bars": score_bars(table, me.score if me else None),
    }
    return render(request, "leaderboards/day.html", context)


@require_safe
@never_cache
def period_page(request: HttpRequest, span: Span) -> HttpResponse:
    now = timezone.now()
    today = days.date_at(now)
    day = requested_date(request) or today
    table = PeriodTable.containing(span, day, now)
    period = table.period
    context = _table_context(request, table, current_player(request))
    context |= {"tab": span.value, "period": period, "is_open": period.last >= today}
    if span == Span.ALL:
        context["voided"] = voiding.voided_between(today - VOID_NOTICE_LASTS, today)
    else:
        has_earlier = Daily.objects.published().filter(date__lt=period.first).exists()
        context |= {
            "day": day,
            "today": today,
            "earlier_url": has_earlier and f"?date={period.previous.first}",
            "later_url": period.last < today and f"?date={period.following.first}",
            "voided": voiding.voided_between(period.first, period.last),
        }
    return render(request, "leaderboards/period.html", context)


@require_safe
@never_cache
def streaks_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    today = days.date_at(now)
    context = _table_context(request, StreakTable.at(now), current_player(request))
    context |= {
        "tab": "streaks",
        "is_open": True,
        "voided": voiding.voided_between(today - VOID_NOTICE_LASTS, today),
    }
    return render(request, "leaderboards/streaks.html", context)


def _go_to_nearest_day(request: HttpRequest, wanted: date, now: datetime) -> HttpResponse:
    today = days.date_at(now)
    dates = Daily.objects.published().order_by("date").values_list("date", flat=True)
    before = dates.filter(date__lte=min(wanted, today)).last() or today
    after = dates.filter(date__range=(wanted, today)).first() or today
    nearest = min(after, before, key=lambda day: abs(day - wanted))
    if nearest != wanted:
        notice = gettext("There is no table for %(day)s. This is the nearest.")
        messages.info(request, notice % {"day": days.long_date(wanted)})
    return redirect("leaderboard_day", nearest)


def _table_context(
    request: HttpRequest, table: DayTable | PeriodTable | StreakTable, player: Player | None
) -> dict[str, Any]:
    me = table.row_of(player)
    page = requested_page(request, table.count, PAGE_SIZE)
    start = rows_before(page)
    rows = table.rows(start, viewer=player)
    # One look-up tells both the tie that the page's end may cut and the viewer's own.
    ties = table.players_level_with(*rows[-1:], *([me] if me else []))  # type: ignore[arg-type]
    return {
        "table": table,
        "page": page,
        "rows": rows,
        "cut": Cut(start, ties[0] if rows else 0),
        "me": me,
        "is_joint": me is not None and is_shared(ties[-1], counts_the_asker=me.ranked),
        "viewer": player,
    }
