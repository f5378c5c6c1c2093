"""The ways into a league: making one, and following an invitation."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.core import anonymity, days
from puzzles.core.errors import Conflict, Withheld
from puzzles.leagues import approvals, founding, memberships, seasons, weekdays
from puzzles.leagues.chat import webhooks
from puzzles.leagues.forms import FOUNDING_FORMS, NewLeagueForm
from puzzles.leagues.views.cups import shared_podium_page
from puzzles.leagues.views.teams import team_in
from puzzles.models.league import JoinRequest, League
from puzzles.players.models import Player
from puzzles.web.decorators import sign_in_first
from puzzles.web.errors import status_of
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_account
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE

SUGGESTED_CUP_DAYS = 14


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def leagues_page(request: HttpRequest) -> HttpResponse:
    player, now = request.user, timezone.now()
    form_class = FOUNDING_FORMS.get(request.GET.get("kind", ""), NewLeagueForm)
    if not isinstance(player, Player):
        if request.method == "POST":
            return sign_in_first(request)
        return render(request, "leagues/index.html", {"kind": form_class.kind})
    today = days.date_at(now)
    form = bound(
        form_class,
        request,
        starts_on=today + days.ONE_DAY,
        ends_on=today + timedelta(days=SUGGESTED_CUP_DAYS),
    )
    if form.is_valid():
        with showing_refusals(form):
            plan = founding.Plan(kind=form.kind, **form.cleaned_data)
            league = founding.just_founded(player, plan, now)
            league = league or founding.found(player, plan, now).league
            anonymity.accept_offer(player, "anonymous" in request.POST)
            return redirect(league)
    context = {
        "form": form,
        "kind": form.kind,
        "summaries": seasons.summaries(player, now),
        "requests": approvals.requests_by(player, now),
    }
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
                return _answer_invitation(request, player, league)
            except (Conflict, Withheld) as error:
                status = status_of(error)
                if error.code in ("no_such_team", "too_many_waiting"):
                    messages.error(request, error.detail)
    elif request.method == "POST":
        return sign_in_first(request)
    if league.is_over(days.date_at(now)):
        return shared_podium_page(request, league, now)
    context = {
        "league": league,
        "period": seasons.current(league, now),
        "owner": members.first(),
        "members": members.count(),
        "teams": league.teams_on(),
        "asked": league.requests.filter(player=player).first(),
        "weekdays_only": weekdays.of(league, now),
        "chat_host": webhooks.host_of(league),
        "refusal": memberships.refusal(player, league, now),
        "guest_days": seasons.unranked_guest_solves(player, league, now) if player else 0,
    }
    return render(request, "leagues/invitation.html", context, status=status)


def _answer_invitation(request: HttpRequest, player: Player, league: League) -> HttpResponse:
    if "withdraw" in request.POST:
        approvals.withdraw(player, league.invite_code)
        messages.success(request, _("You have taken back your request."))
        return redirect(league.get_invitation_url())
    team_id = team_in(request.POST.get("team", ""))
    joined = memberships.join(player, league.invite_code, timezone.now(), team_id)
    anonymity.accept_offer(player, "anonymous" in request.POST)
    if isinstance(joined, JoinRequest):
        return redirect(league.get_invitation_url())
    messages.success(
        request,
        _("You are in. Your ranked results count from the first day to the last.")
        if league.is_cup
        else _("You are in. Your ranked results from this season count."),
    )
    return redirect(league)
