"""Running a league. Each step that cannot be taken back asks first, on a page of its own."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from puzzles.core.errors import Missing, RuleError
from puzzles.leagues import memberships
from puzzles.leagues.chat import webhooks
from puzzles.leagues.forms import LeagueNameForm
from puzzles.leagues.views.access import member_page
from puzzles.models.league import Membership
from puzzles.web.decorators import View
from puzzles.web.errors import status_of
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


def _managing_page(view: View) -> View:
    """After Back or in a second tab, a step may no longer apply. The members' page says why."""

    @wraps(view)
    def page(request: HttpRequest, membership: Membership, **arguments: Any) -> HttpResponse:
        try:
            return view(request, membership, **arguments)
        except Missing:
            return _done(request, membership, "That player is no longer in this league.")
        except RuleError as refusal:
            messages.error(request, refusal.detail)
            form = LeagueNameForm(initial={"name": membership.league.name})
            return _show_members(request, membership, form, status_of(refusal))

    return member_page(page)


def owner_page(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest, membership: Membership, **arguments: Any) -> HttpResponse:
        return view(request, memberships.require_owner(membership), **arguments)

    return _managing_page(page)


@limited(CHANGE)
@_managing_page
def members_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league = membership.league
    form = bound(LeagueNameForm, request, name=league.name)
    if request.method == "POST":
        memberships.require_owner(membership)
    if form.is_valid():
        with showing_refusals(form):
            memberships.rename(membership.player, league.pk, form.cleaned_data["name"])
            return _done(request, membership, "The league is renamed.")
    return _show_members(request, membership, form)


@limited(CHANGE)
@owner_page
def replace_link_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, membership, "replace_link")
    memberships.replace_link(membership.player, membership.league_id)
    return _done(request, membership, "The link is replaced. The old one no longer works.")


@limited(CHANGE)
@owner_page
def remove_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    member = memberships.member_of(membership.league, player_id).player
    if request.method != "POST":
        return _ask(request, membership, "remove", member=member)
    memberships.remove(membership.player, membership.league_id, player_id, timezone.now())
    return _done(request, membership, f"You have removed {member}.")


@limited(CHANGE)
@_managing_page
def hand_over_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    owner = memberships.members_of(membership.league)[0].player
    if owner.pk == player_id:
        return _done(request, membership, f"The league already belongs to {owner}.")
    memberships.require_owner(membership)
    member = memberships.member_of(membership.league, player_id).player
    if request.method != "POST":
        return _ask(request, membership, "hand_over", member=member)
    memberships.hand_over(membership.player, membership.league_id, player_id)
    return _done(request, membership, f"The league now belongs to {member}.")


@limited(CHANGE)
@member_page
def leave_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, membership, "leave", heir=memberships.heir_of(membership.league))
    memberships.leave(membership.player, membership.league_id, timezone.now())
    messages.success(request, "You have left the league.")
    return redirect("leagues")


@limited(CHANGE)
@owner_page
def delete_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, membership, "delete")
    memberships.delete(membership.player, membership.league_id)
    messages.success(request, "The league is deleted.")
    return redirect("leagues")


def _show_members(
    request: HttpRequest, membership: Membership, form: LeagueNameForm, status: int = 200
) -> HttpResponse:
    league = membership.league
    context = {
        "league": league,
        "membership": membership,
        "members": memberships.members_of(league),
        "limit": memberships.MAX_MEMBERS,
        "form": form,
        "chat_host": webhooks.host_of(league),
        "invitation": request.build_absolute_uri(league.get_invitation_url()),
    }
    return render(request, "leagues/members.html", context, status=status)


def _ask(request: HttpRequest, membership: Membership, step: str, **context: Any) -> HttpResponse:
    context |= {
        "league": membership.league,
        "membership": membership,
        "chat_host": webhooks.host_of(membership.league),
    }
    return render(request, f"leagues/confirm/{step}.html", context)


def _done(request: HttpRequest, membership: Membership, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("league_members", membership.league_id)
