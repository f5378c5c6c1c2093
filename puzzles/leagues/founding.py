"""Making a league, a cup or a class from what a player has asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from puzzles.core.errors import Invalid
from puzzles.core.screening import clean_public_label
from puzzles.leagues import cups, memberships, teams
from puzzles.models.league import MAX_NAME_LENGTH, League, Membership
from puzzles.players.models import Player

_RESENT_WITHIN = timedelta(minutes=5)


@dataclass(frozen=True)
class Plan:
    name: str
    kind: str = League.Kind.LEAGUE
    season: str = League.Season.WEEK
    weekdays_only: bool = False
    starts_on: date | None = None
    ends_on: date | None = None
    teams: Sequence[str] = ()
    needs_approval: bool = False
    hides_table: bool = False
    language: str = ""

    def columns(self) -> dict[str, Any]:
        is_class = self.kind == League.Kind.CLASS
        return {
            "name": clean_public_label(self.name, MAX_NAME_LENGTH),
            "kind": self.kind,
            "season": League.Season.ONCE if self.kind == League.Kind.CUP else self.season,
            "starts_on": self.starts_on,
            "ends_on": self.ends_on,
            "needs_approval": self.needs_approval or is_class,
            "hides_table": self.hides_table,
            "members_pick_teams": not is_class,
            "language": self.language,
        }


@transaction.atomic
def found(player: Player, plan: Plan, now: datetime) -> Membership:
    _check(plan, now)
    names = teams.checked_names(plan.teams)
    owner = memberships.create(player, now=now, weekdays_only=plan.weekdays_only, **plan.columns())
    for name in names:
        teams.create(owner.league, name, now)
    return owner


def just_founded(player: Player, plan: Plan, now: datetime) -> League | None:
    """The league that this form has made already, if it is being sent again unchanged."""
    recent = League.objects.filter(
        memberships__player=player,
        memberships__is_owner=True,
        created_at__gt=now - _RESENT_WITHIN,
        **plan.columns(),
    )
    wanted = plan.weekdays_only, teams.checked_names(plan.teams)
    for league in recent:
        if (league.is_weekdays_only(date.min), list(league.teams_on().values())) == wanted:
            return league
    return None


def _check(plan: Plan, now: datetime) -> None:
    if plan.kind == League.Kind.CUP:
        if not (plan.starts_on and plan.ends_on):
            raise Invalid("bad_dates", _("A cup needs a first day and a last day."))
        cups.check_dates(plan.starts_on, plan.ends_on, now, weekdays_only=plan.weekdays_only)
    elif plan.starts_on or plan.ends_on:
        raise Invalid("bad_dates", _("Only a cup has a first day and a last day."))
    if plan.kind == League.Kind.CLASS and plan.season != League.Season.WEEK:
        raise Invalid("is_class", _("The seasons of a class are always weekly."))
    if plan.hides_table and plan.kind != League.Kind.CLASS:
        raise Invalid("not_a_class", _("Only a class can hide its tables."))
