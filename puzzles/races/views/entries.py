"""Ways into a race from elsewhere on the site."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from puzzles.core.errors import Conflict, Invalid
from puzzles.models.races import Race
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.races import challenges
from puzzles.runs import progress
from puzzles.web.decorators import account_page
from puzzles.web.identity import current_player
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import NEW_RACE


@require_safe
@never_cache
def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """A racer's run is shown on its race's page."""
    run = progress.own_run(current_player(request), run_id, timezone.now())
    race = Race.objects.filter(racers__run=run).first()
    if race is None:
        messages.info(request, gettext("Those boards are no longer part of a race’s results."))
        return redirect("races")
    return redirect(race)


@limited(NEW_RACE)
@require_POST
@account_page
def challenge_attempt(request: HttpRequest, player: Player, attempt_id: UUID) -> HttpResponse:
    attempt = attempts.own_attempt(player, attempt_id)
    try:
        return redirect(challenges.to_beat(attempt, timezone.now()))
    except (Conflict, Invalid) as refusal:
        messages.error(request, refusal.detail)
        return redirect(attempt)
