"""The calendar, and the page of one day: its plan while it is ahead, its report afterwards."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.dateformat import format as format_date

from puzzles.boards import proving
from puzzles.core import days
from puzzles.core.days import long_date
from puzzles.core.periods import Period, Span
from puzzles.daily import recipes, schedule
from puzzles.desk import curation, planning, reports
from puzzles.desk.admin import base, day_actions, filling, history
from puzzles.models import Daily
from puzzles.web import converters  # noqa: F401 - registers <date:>

SUGGESTIONS = 12
MOVE_RANGE = timedelta(days=45)
TOP_OPENINGS = 3
_OUT_OF_RANGE = f"The calendar reaches {curation.YEARS_AHEAD} years either way, and no further."


@admin.register(Daily)
class CalendarAdmin(base.DeskAdmin[Daily]):
    """Django's forms would write a day without asking the rules, so none of them is routed."""

    def get_urls(self) -> list[URLPattern]:
        plan = "change_daily"
        return [
            self.route("", month_page, "daily_changelist", "view_daily"),
            self.route("fill/", filling.fill_page, "fill", plan),
            self.route("fill/confirm/", filling.fill, "fill_confirm", plan),
            self.route("assign/", day_actions.assign, "day_assign", plan),
            self.route("move/", day_actions.move, "day_move", plan),
            self.route("off-recipe/", day_actions.misfit_page, "day_misfit", plan),
            self.route("<date:day>/", day_page, "day", "view_daily"),
            self.route("<date:day>/replace/", day_actions.replace_page, "day_replace", plan),
            self.route("<date:day>/reroll/", day_actions.reroll, "day_reroll", plan),
            self.route("<date:day>/keep/", day_actions.keep, "day_keep", plan),
            self.route("<date:day>/clear/", day_actions.clear, "day_clear", plan),
            self.route("<date:day>/void/", day_actions.void, "day_void", "void_daily"),
            self.route("<date:day>/restore/", day_actions.restore, "day_restore", "void_daily"),
            self.route("<object_id>/change/", find_day, "daily_change", "view_daily"),
            self.route("boards/", base.switch_boards, "boards", "view_puzzle"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False


def month_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    try:
        chosen = request.GET.get("month")
        day = date.fromisoformat(f"{chosen}-01") if chosen else days.date_at(now)
    except ValueError:
        return base.show_instead(request, "There is no such month.")
    if _is_out_of_range(day, now):
        return base.show_instead(request, _OUT_OF_RANGE)
    month = Period.containing(Span.MONTH, day)
    weeks = planning.weeks_of(month.first, now)
    return base.page(
        request,
        "calendar",
        format_date(month.first, "F Y"),
        month=month,
        days=weeks,
        tally=dict(
            Counter(day.state.value for day in weeks if day.date.month == month.first.month)
        ),
        week=recipes.week(),
        ready=planning.ready().count(),
        boards=base.Boards.on_page(request, [day.puzzle for day in weeks]),
    )


def day_page(request: HttpRequest, day: date) -> HttpResponse:
    now = timezone.now()
    if _is_out_of_range(day, now):
        return base.show_instead(request, _OUT_OF_RANGE)
    [shown] = planning.days_from(day, 1, now)
    context: dict[str, Any] = {}
    if shown.is_future:
        context = _plan(day, now)
    elif shown.daily and shown.puzzle:
        context = _report(shown.daily, now)
    return base.page(
        request,
        "day_plan" if shown.is_future else "day_report",
        long_date(day),
        day=shown,
        puzzle=shown.puzzle,
        before=day - days.ONE_DAY,
        after=day + days.ONE_DAY,
        changes=history.of(Daily, day),
        boards=base.Boards.on_page(request, [shown.puzzle, *context.get("suggestions", ())]),
        **context,
    )


def find_day(request: HttpRequest, object_id: str) -> HttpResponse:
    """Django links to a daily by its id, and the desk's history by its date."""
    with suppress(ValueError, Daily.DoesNotExist):
        if object_id.isdecimal():
            return redirect("admin:puzzles_day", Daily.objects.get(pk=int(object_id)).date)
        return redirect("admin:puzzles_day", date.fromisoformat(object_id))
    return base.show_instead(request, "That day is no longer there.")


def _plan(day: date, now: datetime) -> dict[str, Any]:
    recipe = recipes.recipe_on(day)
    first = max(day - MOVE_RANGE, days.date_at(now) + days.ONE_DAY)
    nearby = planning.days_from(first, 2 * MOVE_RANGE.days, now)
    return {
        "recipe": recipe,
        "suggestions": planning.nearest(planning.ready(), recipe)[:SUGGESTIONS],
        "targets": [other for other in nearby if other.date != day],
        "days_ahead": schedule.DAYS_AHEAD,
    }


def _report(daily: Daily, now: datetime) -> dict[str, Any]:
    report = reports.report_on(daily, now)
    board = daily.puzzle.board
    commonest = Counter(report.first_presses).most_common(TOP_OPENINGS)
    return {
        "report": report,
        "openings": [
            (proving.list_positions(board, [cell]), players) for cell, players in commonest
        ],
        "enough_players": reports.MIN_PLAYERS_TO_JUDGE,
    }


def _is_out_of_range(day: date, now: datetime) -> bool:
    return abs(day.year - days.date_at(now).year) > curation.YEARS_AHEAD
