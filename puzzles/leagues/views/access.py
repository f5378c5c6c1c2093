from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from puzzles.core.errors import Missing
from puzzles.leagues import memberships
from puzzles.web.decorators import View, sign_in_first
from puzzles.web.identity import current_player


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
