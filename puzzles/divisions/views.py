"""The division's page, and the cards that other pages show."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.core import days
from puzzles.core.errors import Missing
from puzzles.divisions import members, outlook, seating, standing, weeks
from puzzles.divisions.standing import Standing, State
from puzzles.divisions.tables import Row, Table, Zone
from puzzles.models import Attempt, Daily
from puzzles.models.divisions import Seat, Tier
from puzzles.players.models import Player
from puzzles.web.decorators import account_page
from puzzles.web.identity import current_player
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE
from puzzles.web.ranks import with_ranks

WEEKS_ON_A_PROFILE = 6


@dataclass(frozen=True)
class Line:
    """A row as the page draws it."""

    row: Row
    rank_cell: str
    # Each weekday's name and points. None is a day that they did not finish.
    days: list[tuple[str, int | None]]
    # The zone whose border runs above this row.
    border_above: Zone | None


@require_safe
@never_cache
def division_page(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), current_player(request)
    this_week = standing.of(player, weeks.running_at(now), now)
    context = _card(this_week, now) | _table(this_week) | {"tiers": list(Tier)}
    if player and this_week.state not in (State.OPTED_OUT, State.EXCLUDED):
        news = standing.past_weeks(player, 1, is_news=True)
        if news and request.method == "GET":
            standing.mark_news_as_read(player, news[0].week.first)
        context |= {"news": next(iter(news), None), **_steps(player, this_week)}
    context["awaits_next_week"] = this_week.table and days.date_at(now) > this_week.week.last
    context["has_played_today"] = (
        Attempt.objects.firsts()
        .filter(player=player, daily__date=days.date_at(now), ended_at__isnull=False)
        .exists()
    )
    return render(request, "divisions/division.html", context)


@require_safe
@account_page
def past_week_page(request: HttpRequest, player: Player, day: date) -> HttpResponse:
    now = timezone.now()
    if weeks.running_at(now).first <= day <= days.date_at(now):
        return redirect("division")
    monday = weeks.containing(min(day, days.date_at(now))).first
    found = standing.past_weeks(player, 1, monday=monday)
    if not found:
        raise Missing(gettext("You have no finished division for that week."))
    context = {"standing": found[0], **_table(found[0]), **_steps(player, found[0])}
    return render(request, "divisions/past_week.html", context)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@account_page
def change_taking_part(request: HttpRequest, player: Player) -> HttpResponse:
    choice = request.POST.get("takes_part")
    if choice not in ("yes", "no"):
        # A sign-in returns here, if the session had ended when the button was pressed.
        messages.info(request, gettext("Nothing was changed. Press the button again to do it now."))
        return redirect("account_settings")
    seating.choose(player, timezone.now(), takes_part=choice == "yes")
    if choice == "yes":
        messages.success(request, gettext("You are taking part in divisions again."))
        return redirect("division")
    messages.success(request, gettext("You have left the divisions. Your tier is kept for you."))
    return redirect("account_settings")


def hub_card(player: Player | None, now: datetime) -> dict[str, Any] | None:
    this_week = standing.of(player, weeks.running_at(now), now)
    if this_week.state in (State.OPTED_OUT, State.EXCLUDED):
        return None
    return _card_with_news(this_week, player, now)


def result_card(attempt: Attempt, daily: Daily, now: datetime) -> dict[str, Any] | None:
    """For a first attempt at a daily that is still open. None if there is nothing to say."""
    player = attempt.player
    this_week = standing.of(player, weeks.containing(daily.date), now)
    if this_week.table and this_week.me:
        passed = outlook.passed_on(daily.date, this_week.table, this_week.me)
        card = _card_with_news(this_week, player, now)
        return card | {"passed": passed, "others_passed": len(passed) - 1}
    if this_week.state == State.SETTLING and attempt.ranked:
        return _card(this_week, now)
    return None


def profile_card(player: Player | None) -> dict[str, Any] | None:
    tiers = members.tiers_of([player.pk]) if player else {}
    if player is None or not tiers:
        return None
    return {
        "tier": Tier(tiers[player.pk]),
        "tiers": list(Tier),
        "weeks": standing.past_weeks(player, WEEKS_ON_A_PROFILE),
    }


def _card(this_week: Standing, now: datetime) -> dict[str, Any]:
    table, me = this_week.table, this_week.me
    begins_at = weeks.ends_at(this_week.week.previous)
    return {
        "standing": this_week,
        "outlook": outlook.of(table, me, now) if table and me else None,
        # Today counts as one.
        "days_left": (this_week.week.last - days.date_at(now)).days + 1,
        "begins_at": begins_at if now < begins_at else None,
    }


def _card_with_news(this_week: Standing, player: Player | None, now: datetime) -> dict[str, Any]:
    may_have_news = this_week.state in (State.SEATED, State.UNSEATED)
    seat = standing.news_for(player) if player and may_have_news else None
    news = {"has_news": seat is not None, "went_up": seat and (seat.tier_after or 0) > seat.tier}
    return _card(this_week, now) | news


def _steps(player: Player, shown: Standing) -> dict[str, Any]:
    """The player's finished weeks on either side of this one."""
    seats = Seat.objects.filter(player=player, tier_after__isnull=False).order_by("monday")
    mondays = seats.values_list("monday", flat=True)
    return {
        "earlier": mondays.filter(monday__lt=shown.week.first).last(),
        "later": mondays.filter(monday__gt=shown.week.first).first(),
    }


def _table(shown: Standing) -> dict[str, Any]:
    if shown.table is None:
        return {}
    dates = [shown.week.first + timedelta(days=ahead) for ahead in range(7)]
    names = {day: date_format(day, "l") for day in dates}
    borders = _borders(shown.table)
    # Those who have not played come last, and show no rank.
    cells = [cell for _, cell in with_ranks([row for row in shown.table.rows if row.has_played])]
    lines = [
        Line(
            row,
            cells[place] if row.has_played else "",
            [(names[day], row.points_by_day.get(day)) for day in dates],
            borders.get(place),
        )
        for place, row in enumerate(shown.table.rows)
    ]
    is_mixed = len({row.tier for row in shown.table.rows}) > 1
    return {"lines": lines, "initials": _initials(), "is_mixed": is_mixed}


def _initials() -> list[str]:
    # Translators: Monday to Sunday, one letter each, with spaces between. They head narrow columns.
    return pgettext("initials of the weekdays", "M T W T F S S").split()


def _borders(table: Table) -> dict[int, Zone]:
    """By the place that each runs above: after the last who goes up, before the first to drop."""
    up, down = (
        [place for place, row in enumerate(table.rows) if row.zone == zone] for zone in Zone
    )
    borders = {up[-1] + 1: Zone.UP} if up else {}
    return borders | ({down[0]: Zone.DOWN} if down else {})
