from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from puzzles.leagues import races
from puzzles.leagues.views.access import member_page
from puzzles.models.league import Membership
from puzzles.web.paging import page_of

MOST_OPEN = 50


@require_safe
@member_page
def races_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = membership.league, timezone.now()
    page = page_of(request, races.past(league, now), races.RACES_PER_PAGE)
    context = {
        "league": league,
        "membership": membership,
        "open_races": races.described(races.still_open(league, now)[:MOST_OPEN], now),
        "page": page,
        "past_races": races.described(page, now),
    }
    return render(request, "leagues/races.html", context)
