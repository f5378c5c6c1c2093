"""The ways into a league: making one, and following an invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.core import anonymity
from puzzles.core.errors import Conflict, Withheld
from puzzles.leagues import memberships, seasons, weekdays
from puzzles.leagues.chat import webhooks
from puzzles.leagues.forms import NewLeagueForm
from puzzles.players.models import Player
from puzzles.web.decorators import sign_in_first
from puzzles.web.errors import status_of
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_account
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def leagues_page(request: HttpRequest) -> HttpResponse:
    player, now = request.user, timezone.now()
    if not isinstance(player, Player):
        if request.method == "POST":
            return sign_in_first(request)
        return render(request, "leagues/index.html")
    form = bound(NewLeagueForm, request)
    if form.is_valid():
        with showing_refusals(form):
            name, season = form.cleaned_data["name"], form.cleaned_data["season"]
            weekdays_only = form.cleaned_data["weekdays_only"]
            owner = memberships.just_created(player, name, season, now, weekdays_only=weekdays_only)
            owner = owner or memberships.create(
                player, name, season, now, weekdays_only=weekdays_only
            )
            anonymity.accept_offer(player, "anonymous" in request.POST)
            return redirect(owner.league)
    context = {"form": form, "summaries": seasons.summaries(player, now)}
    return render(request, "leagues/index.html", context)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    """Opening a link joins nobody: chat programs open links too."""
    league, now = memberships.invited_to(code), timezone.now()
    player = current_account(request)
    members, status = memberships.members_of(league), 200
    if player:
        if members.filter(player=player).exists():
            # The form may have been sent again, now with the box ticked.
            anonymity.accept_offer(player, "anonymous" in request.POST)
            return redirect(league)
        if request.method == "POST":
            try:
                memberships.join(player, code, now)
            except (Conflict, Withheld) as refusal:
                status = status_of(refusal)
            else:
                anonymity.accept_offer(player, "anonymous" in request.POST)
                messages.success(request, "You are in. Your ranked results from this season count.")
                return redirect(league)
    elif request.method == "POST":
        return sign_in_first(request)
    context = {
        "league": league,
        "owner": members.first(),
        "members": members.count(),
        "weekdays_only": weekdays.of(league, now),
        "chat_host": webhooks.host_of(league),
        "refusal": memberships.refusal(player, league),
        "guest_days": seasons.unranked_guest_solves(player, league, now) if player else 0,
    }
    return render(request, "leagues/invitation.html", context, status=status)
