"""Running a league. Each step that cannot be taken back asks first, on a page of its own."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from puzzles.core.errors import Missing, RuleError
from puzzles.leagues import approvals, memberships, owners, seasons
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
            return _done(request, membership, _("That player is no longer a member."))
        except RuleError as refusal:
            messages.error(request, refusal.detail)
            return _show_members(request, membership, status=status_of(refusal))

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
    form = bound(LeagueNameForm, request, name=league.name, kind=league.kind)
    if request.method == "POST":
        memberships.require_owner(membership)
    if form.is_valid():
        with showing_refusals(form):
            memberships.rename(membership.player, league.pk, form.cleaned_data["name"])
            return _done(request, membership, _("The new name is saved."))
    return _show_members(request, membership, form)


@limited(CHANGE)
@owner_page
def replace_link_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, membership, "replace_link")
    memberships.replace_link(membership.player, membership.league_id)
    return _done(request, membership, _("The link is replaced. The old one no longer works."))


@limited(CHANGE)
@owner_page
def remove_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    member = memberships.member_of(membership.league, player_id).player
    if request.method != "POST":
        return _ask(request, membership, "remove", member=member)
    memberships.remove(membership.player, membership.league_id, player_id, timezone.now())
    return _done(request, membership, _("You have removed %(name)s.") % {"name": member})


@limited(CHANGE)
@_managing_page
def hand_over_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    heir = memberships.owners_of(membership.league).filter(player__pk=player_id).first()
    if heir and (heir == membership or not membership.is_owner):
        return _done(
            request, membership, _("It already belongs to %(name)s.") % {"name": heir.player}
        )
    memberships.require_owner(membership)
    member = memberships.member_of(membership.league, player_id).player
    if request.method != "POST":
        return _ask(request, membership, "hand_over", member=member)
    owners.hand_over(membership.player, membership.league_id, player_id)
    return _done(request, membership, _("It now belongs to %(name)s.") % {"name": member})


@limited(CHANGE)
@owner_page
def add_owner_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    member = memberships.member_of(membership.league, player_id).player
    if request.method != "POST":
        return _ask(request, membership, "add_owner", member=member)
    owners.add_owner(membership.player, membership.league_id, player_id, timezone.now())
    return _done(request, membership, _("%(name)s now runs it with you.") % {"name": member})


@limited(CHANGE)
@owner_page
def remove_owner_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    member = memberships.member_of(membership.league, player_id)
    if request.method != "POST":
        return _ask(
            request, membership, "remove_owner", member=member.player, chat_host=_own_chat(member)
        )
    owners.remove_owner(membership.player, membership.league_id, player_id, timezone.now())
    return _done(request, membership, _("%(name)s no longer runs it.") % {"name": member.player})


@limited(CHANGE)
@owner_page
def request_page(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    owner, league_id = membership.player, membership.league_id
    if request.method != "POST":
        return _show_members(request, membership)
    try:
        if "approve" in request.POST:
            approvals.approve(owner, league_id, player_id, timezone.now())
            return _done(request, membership, _("You have let them in."))
    except Missing as refusal:
        return _done(request, membership, refusal.detail)
    if approvals.decline(owner, league_id, player_id):
        return _done(request, membership, _("You have declined their request."))
    return _done(request, membership, _("That player is no longer waiting to join."))


@require_safe
@member_page
def poster_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league = membership.league
    context = {
        "league": league,
        "period": seasons.current(league, timezone.now()),
        "teams": league.teams_on().values(),
        "invitation": request.build_absolute_uri(league.get_invitation_url()),
    }
    return render(request, "leagues/poster.html", context)


@limited(CHANGE)
@_managing_page
def leave_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league = membership.league
    if request.method != "POST":
        if refusal := memberships.reason_to_stay(membership):
            raise refusal
        is_last_owner = membership.is_owner and not memberships.co_owners(membership).exists()
        heir = memberships.heir_of(league)
        return _ask(request, membership, "leave", is_last_owner=is_last_owner, heir=heir)
    memberships.leave(membership.player, league.pk, timezone.now())
    messages.success(request, _("You have left %(name)s.") % {"name": league})
    return redirect("leagues")


@limited(CHANGE)
@owner_page
def delete_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, membership, "delete")
    memberships.delete(membership.player, membership.league_id)
    messages.success(request, _("%(name)s is deleted.") % {"name": membership.league})
    return redirect("leagues")


def _show_members(
    request: HttpRequest,
    membership: Membership,
    form: LeagueNameForm | None = None,
    status: int = 200,
) -> HttpResponse:
    league = membership.league
    context = {
        "league": league,
        "membership": membership,
        "members": memberships.named_members(league),
        "requests": approvals.requests_to(league, timezone.now()) if membership.is_owner else [],
        "limit": memberships.MAX_MEMBERS,
        "form": form or LeagueNameForm(initial={"name": league.name, "kind": league.kind}),
        "chat_host": webhooks.host_of(league),
        "invitation": request.build_absolute_uri(league.get_invitation_url()),
    }
    return render(request, "leagues/members.html", context, status=status)


def _ask(request: HttpRequest, membership: Membership, step: str, **context: Any) -> HttpResponse:
    common = {
        "league": membership.league,
        "membership": membership,
        "chat_host": _own_chat(membership),
    }
    return render(request, f"leagues/confirm/{step}.html", common | context)


def _own_chat(owner: Membership) -> str | None:
    """The host of the chat that would go with this owner."""
    webhook = memberships.webhook_of(owner).first()
    return webhook.host if webhook else None


def _done(request: HttpRequest, membership: Membership, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("league_members", membership.league_id)
