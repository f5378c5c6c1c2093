"""Compete and More: the two pages that only gather links to other features."""

from datetime import datetime
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core import days
from puzzles.core.errors import Missing
from puzzles.core.periods import Span
from puzzles.daily import schedule
from puzzles.divisions.views import hub_card
from puzzles.leagues import seasons
from puzzles.models import Daily
from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.races.results import races_of
from puzzles.standings.day_table import DayTable
from puzzles.standings.period_table import PeriodTable
from puzzles.standings.streak_table import StreakTable
from puzzles.standings.streaks import streaks_of
from puzzles.web.identity import current_account, current_player
from puzzles.web.score_bars import score_bars

LEADERS_SHOWN = 3
LEAGUES_SHOWN = 4
RACES_SHOWN = 2


@require_safe
@never_cache
def compete_page(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), current_player(request)
    today = days.date_at(now)
    periods = {span: PeriodTable.containing(span, today, now) for span in Span}
    tables: list[tuple[str, str, PeriodTable | StreakTable]] = [
        ("standings_week", _("This week"), periods[Span.WEEK]),
        ("standings_month", _("This month"), periods[Span.MONTH]),
        ("standings_all", _("All time"), periods[Span.ALL]),
        ("standings_streaks", _("Streaks"), StreakTable.at(now)),
    ]
    context = _todays_table(player, now)
    context["division"] = hub_card(player, now)
    context["open_races"] = _open_races(player, now)
    context["standings"] = [
        (route, title, table.count, table.row_of(player)) for route, title, table in tables
    ]
    if account := current_account(request):
        context["summaries"] = seasons.summaries(account, now, limit=LEAGUES_SHOWN)
    return render(request, "hubs/compete.html", context)


def _open_races(player: Player | None, now: datetime) -> list[tuple[Race, Run.State]]:
    # A lobby that was never started has no end, so it is shown for a day.
    is_open = Q(ends_at__gt=now) | Q(ends_at=None, created_at__gt=now - days.ONE_DAY)
    races = races_of(player).filter(is_open, ended_at=None)[:RACES_SHOWN]
    return [(race, race.state_at(now)) for race in races]


def _todays_table(player: Player | None, now: datetime) -> dict[str, Any]:
    try:
        daily = schedule.published_daily(days.date_at(now), now)
    except Missing:
        return {}
    table = DayTable.of(daily)
    me = table.row_of(player)
    attempt = attempts.first_attempt(player, daily)
    return {
        "daily": daily,
        "table": table,
        "rows": table.rows(limit=LEADERS_SHOWN, viewer=player),
        "me": me,
        "is_joint": me is not None and table.is_joint(me),
        "bars": score_bars(table, me.score if me else None),
        "has_played": attempt is not None and attempt.has_ended,
    }


@require_safe
@never_cache
def more_page(request: HttpRequest) -> HttpResponse:
    now, player, account = timezone.now(), current_player(request), current_account(request)
    context = {
        "account": account,
        "streaks": streaks_of(player, now),
        "past_puzzles": Daily.objects.published().filter(date__lt=days.date_at(now)).count(),
        "boards_sent": account.submissions.count() if account else 0,
    }
    return render(request, "hubs/more.html", context)
