from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from puzzles.core.errors import Missing
from puzzles.leagues import memberships
from puzzles.web.decorators import View
from puzzles.web.identity import current_player


def member_page(view: View) -> View:
    """Hands the view the viewer's membership. Outsiders get the 404 of a league never made."""

    @wraps(view)
    @never_cache
    def page(request: HttpRequest, league_id: UUID, **arguments: Any) -> HttpResponse:
        try:
            membership = memberships.membership_of(current_player(request), league_id)
        except Missing:
            return render(request, "leagues/outside.html", status=404)
        return view(request, membership, **arguments)

    return page
