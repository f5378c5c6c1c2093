"""The ways into a league: making one, and following an invitation."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.leagues import memberships, seasons
from puzzles.leagues.forms import NewLeagueForm
from puzzles.players.models import Player
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def leagues_page(request: HttpRequest) -> HttpResponse:
    player, now = request.user, timezone.now()
    if not isinstance(player, Player):
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "leagues/index.html")
    form = bound(NewLeagueForm, request)
    if form.is_valid():
        with showing_refusals(form):
            return redirect(memberships.create(player, now=now, **form.cleaned_data).league)
    context = {"form": form, "summaries": seasons.summaries(player, now)}
    return render(request, "leagues/index.html", context)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    """Opening a link joins nobody: chat programs open links too."""
    league, player = memberships.invited_to(code), request.user
    members = memberships.members_of(league)
    if isinstance(player, Player):
        if members.filter(player=player).exists():
            return redirect(league)
        if request.method == "POST":
            memberships.join(player, code, timezone.now())
            messages.success(request, "You are in. Your results from this season count already.")
            return redirect(league)
    elif request.method == "POST":
        return redirect_to_login(request.path)
    context = {
        "league": league,
        "owner": members.first(),
        "members": members.count(),
        "refusal": memberships.refusal(player if isinstance(player, Player) else None, league),
    }
    return render(request, "leagues/invitation.html", context)
