"""A race on a big screen. Anyone who may join may show it, since it never shows a board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from puzzles.models.races import Race
from puzzles.races.description import describe_race
from puzzles.races.views.race import page_of_race, ways_in
from puzzles.web.identity import current_player


@ensure_csrf_cookie
@page_of_race
def projector_page(request: HttpRequest, race: Race) -> HttpResponse:
    if request.path != (path := reverse("race_projector", args=[race.code])):
        return redirect(path)
    context = {
        "race": race,
        "state": describe_race(race, timezone.now()),
        "is_host": race.is_hosted_by(current_player(request)),
        **ways_in(request, race),
    }
    return render(request, "races/projector.html", context)
