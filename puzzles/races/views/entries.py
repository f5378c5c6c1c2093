"""Ways into a race from elsewhere on the site."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.models.races import Race
from puzzles.runs import progress
from puzzles.web.identity import current_player


@require_safe
@never_cache
def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """A racer's run is shown on its race's page."""
    run = progress.own_run(current_player(request), run_id, timezone.now())
    race = Race.objects.filter(racers__run=run).first()
    if race is None:
        messages.info(request, "Those boards are no longer part of a race’s results.")
        return redirect("today")
    return redirect(race)
