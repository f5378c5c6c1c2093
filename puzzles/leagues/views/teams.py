"""The Teams tab: who is in each team, picking one, and the owners' changes."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from puzzles.core import days
from puzzles.core.errors import RuleError
from puzzles.leagues import memberships, seasons, team_tables, teams
from puzzles.leagues.views.access import member_page
from puzzles.leagues.views.managing import owner_page
from puzzles.models.league import Membership
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@member_page
def teams_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    """A member posts here to pick their own team."""
    if request.method != "POST":
        return _show(request, membership)
    choice = {membership.player_id: team_in(request.POST.get("team", ""))}
    try:
        teams.assign(membership.player, membership.league_id, choice, timezone.now())
    except RuleError as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, _("Your team is saved."))
    return redirect("league_teams", membership.league_id)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@owner_page
def edit_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show(request, membership)
    try:
        _edit(request, membership, timezone.now())
    except RuleError as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, _("The teams are saved."))
    return redirect("league_teams", membership.league_id)


@limited(CHANGE)
@owner_page
def remove_page(request: HttpRequest, membership: Membership, team_id: int) -> HttpResponse:
    league = membership.league
    name = league.teams_on().get(team_id)
    if name and request.method != "POST":
        return render(request, "leagues/confirm/remove_team.html", {"league": league, "team": name})
    if name:
        teams.remove(membership.player, league.pk, team_id, timezone.now())
    messages.success(request, _("The team is removed."))
    return redirect("league_teams", league.pk)


def team_in(value: str) -> int | None:
    """The id that a form has sent. Anything else means no team."""
    return int(value) if value.isdecimal() and len(value) < 19 else None


def _edit(request: HttpRequest, membership: Membership, now: datetime) -> None:
    owner, league, form = membership.player, membership.league, request.POST
    if "share_out" in form:
        teams.share_out(owner, league.pk, now)
    elif "name" in form and (team_id := team_in(form.get("team", ""))):
        teams.rename(owner, league.pk, team_id, form["name"], now)
    elif "name" in form:
        teams.add(owner, league.pk, form["name"], now)
    else:
        # A choice that was left alone is sent empty, so an old tab undoes nobody's later pick.
        players = memberships.competitors_of(league).values_list("player", flat=True)
        changed = {pk: team_in(sent) for pk in players if (sent := form.get(f"player-{pk}"))}
        teams.assign(owner, league.pk, changed, now)


def _show(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = membership.league, timezone.now()
    period = seasons.current(league, now)
    members = seasons.roster(league, period, now)
    lineups = team_tables.lineups(league, period, members)
    team_of = {player: team for team in lineups for player in team.players}
    is_open = not league.is_over(days.date_at(now))
    context = {
        "league": league,
        "membership": membership,
        "teams": lineups,
        "places": [(member.player, team_of.get(member.player)) for member in members],
        "unplaced": [member.player for member in members if member.player not in team_of],
        "may_pick": is_open and membership.competes and league.members_pick_teams,
        "may_edit": is_open and membership.is_owner,
        "max_name_length": teams.MAX_NAME_LENGTH,
    }
    return render(request, "leagues/teams.html", context)
