from datetime import datetime
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from puzzles.core.errors import Missing
from puzzles.leagues import memberships, races
from puzzles.models.league import League, Membership
from puzzles.web.decorators import View, sign_in_first
from puzzles.web.identity import current_player

OPEN_RACES = 3


def member_page(view: View) -> View:
    """Hands the view the viewer's membership. To a stranger, the league was never made."""

    @wraps(view)
    @never_cache
    def page(request: HttpRequest, league_id: UUID, **arguments: Any) -> HttpResponse:
        player = current_player(request)
        try:
            membership = memberships.membership_of(player, league_id)
        except Missing:
            if request.method == "POST" and not request.user.is_authenticated:
                return sign_in_first(request)
            context = {
                "last_stay": memberships.last_stay(player, league_id),
                "removed": memberships.REMOVED,
            }
            return render(request, "leagues/outside.html", context, status=404)
        return view(request, membership, **arguments)

    return page


def table_page(view: View) -> View:
    """A member's page that a class's teachers can keep to themselves."""

    @wraps(view)
    def page(request: HttpRequest, membership: Membership, **arguments: Any) -> HttpResponse:
        if not membership.sees_tables:
            return without_tables(request, membership, status=403)
        return view(request, membership, **arguments)

    return member_page(page)


def open_races(league: League, now: datetime) -> dict[str, Any]:
    """For open_races.html, on a league's first page."""
    found = list(races.still_open(league, now)[: OPEN_RACES + 1])
    return {
        "open_races": races.described(found[:OPEN_RACES], now),
        "has_more_races": len(found) > OPEN_RACES,
    }


def without_tables(request: HttpRequest, membership: Membership, status: int) -> HttpResponse:
    league, now = membership.league, timezone.now()
    context = {"league": league, "membership": membership, **open_races(league, now)}
    return render(request, "leagues/hidden.html", context, status=status)
