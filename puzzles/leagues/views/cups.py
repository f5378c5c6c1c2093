"""A cup before its first day and after its last, and what only a cup's owners do."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.core import days
from puzzles.leagues import cups, memberships, seasons, tables, weekdays
from puzzles.leagues.forms import CupDaysForm, NextCupForm
from puzzles.leagues.views.access import open_races
from puzzles.leagues.views.export import standings_text
from puzzles.leagues.views.managing import owner_page
from puzzles.models.league import League, Membership
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE


def countdown_page(request: HttpRequest, membership: Membership, now: datetime) -> HttpResponse:
    league = membership.league
    context = _context(request, league, now)
    first = context["season"].period.first
    context |= {
        "membership": membership,
        "days_left": (first - days.date_at(now)).days,
        "begins_at": days.begins_at(first),
        "weekdays_only": weekdays.of(league, now),
        **open_races(league, now),
    }
    return render(request, "leagues/countdown.html", context)


def podium_page(request: HttpRequest, membership: Membership, now: datetime) -> HttpResponse:
    league = membership.league
    context = _context(request, league, now)
    table = context["season"]
    context |= {
        "membership": membership,
        "podium": cups.podium(table),
        "is_tied": len(table.winners) > 1 or len(table.winning_teams) > 1,
        "standings_text": standings_text(request, league, table),
        "next_cup": cups.next_cup(league, membership.player),
        **open_races(league, now),
    }
    return render(request, "leagues/podium.html", context)


def shared_podium_page(request: HttpRequest, league: League, now: datetime) -> HttpResponse:
    """Where the invitation of a cup that is over leads, so that an old poster still serves."""
    context = _context(request, league, now)
    context["podium"] = cups.podium(context["season"], is_public=True)
    return render(request, "leagues/shared_podium.html", context)


@limited(CHANGE)
@owner_page
def dates_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = cups.require_cup(membership.league), timezone.now()
    form = bound(
        CupDaysForm,
        request,
        starts_on=league.starts_on,
        ends_on=league.ends_on,
        weekdays_only=weekdays.of(league, now).this_season,
    )
    if form.is_valid():
        with showing_refusals(form):
            cups.reschedule(membership.player, league.pk, now, **form.cleaned_data)
            messages.success(request, _("The dates are saved."))
            return redirect(league)
    return render(request, "leagues/dates.html", {"league": league, "form": form})


@limited(CHANGE)
@owner_page
def again_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = cups.require_cup(membership.league), timezone.now()
    first, last = cups.next_dates(league, now)
    form = bound(NextCupForm, request, name=league.name, starts_on=first, ends_on=last)
    if form.is_valid():
        with showing_refusals(form):
            new = cups.run_again(membership.player, league.pk, now, **form.cleaned_data).league
            _report_those_left_behind(request, league, new)
            return redirect(new)
    context = {"league": league, "form": form, "next_cup": cups.next_cup(league, membership.player)}
    return render(request, "leagues/again.html", context)


def _report_those_left_behind(request: HttpRequest, old: League, new: League) -> None:
    came = memberships.members_of(new).values("player")
    if count := memberships.members_of(old).exclude(player__in=came).count():
        warning = ngettext(
            "%(count)d member is left out: they are in too many leagues or cannot sign in.",
            "%(count)d members are left out: they are in too many leagues or cannot sign in.",
            count,
        )
        messages.error(request, warning % {"count": count})
    else:
        messages.success(request, _("The next cup is ready, and everyone is in it."))


def _context(request: HttpRequest, league: League, now: datetime) -> dict[str, Any]:
    return {
        "league": league,
        "season": tables.season_table(league, None, now),
        "closes_at": days.closes_at(seasons.current(league, now).last),
        "is_decided": league.decider is not None and league.decider.is_final(now),
        "invitation": request.build_absolute_uri(league.get_invitation_url()),
    }
