from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core import class_names, days, permissions
from puzzles.core.periods import Period, Span
from puzzles.divisions.views import profile_card
from puzzles.leaderboards import highlights, profiles
from puzzles.players.models import Player
from puzzles.standings.period_table import PeriodTable
from puzzles.web.identity import current_player
from puzzles.web.paging import requested_date, requested_page, rows_before
from puzzles.web.score_bars import over_par_bars

_PLACES = {Span.WEEK: _("This week"), Span.MONTH: _("This month"), Span.ALL: _("All time")}


@require_safe
@never_cache
def own_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    return _profile(request, player, viewer=player)


@require_safe
@never_cache
def public_page(request: HttpRequest, player_id: int) -> HttpResponse:
    viewer = current_player(request)
    return _profile(request, profiles.public_player(player_id, viewer), viewer)


def _profile(request: HttpRequest, player: Player | None, viewer: Player | None) -> HttpResponse:
    if player:
        class_names.reveal_to(viewer, player)
    now = timezone.now()
    today = days.date_at(now)
    firsts = profiles.first_attempts(player)
    page = requested_page(request, firsts.count(), profiles.HISTORY_PAGE_SIZE)
    month = Period.containing(Span.MONTH, min(requested_date(request) or today, today))
    has_earlier = firsts.filter(daily__date__lt=month.first).exists()
    summary = profiles.summary_of(player, now)
    context = {
        "player": player,
        "viewer": viewer,
        "is_own": player == viewer,
        "is_public": player != viewer,
        "may_moderate": viewer and viewer.is_staff and viewer.has_perm(permissions.HIDE),
        "summary": summary,
        "highlights": highlights.of(player, now),
        "division": profile_card(player),
        "bars": over_par_bars(summary.over_par),
        "places": [_place(span, player, now) for span in _PLACES],
        "month": month.first,
        "earlier_url": has_earlier and f"?date={month.previous.first}#calendar",
        "later_url": month.last < today and f"?date={month.following.first}#calendar",
        "page": page,
        "history": profiles.history_of(player, viewer, now, rows_before(page)),
    }
    return render(request, "leaderboards/profile.html", context)


def _place(span: Span, player: Player | None, now: datetime) -> dict[str, Any]:
    table = PeriodTable.containing(span, None, now)
    row = table.row_of(player)
    return {
        "label": _PLACES[span],
        "url_name": f"standings_{span}",
        "row": row,
        "is_joint": row is not None and table.is_joint(row),
    }
