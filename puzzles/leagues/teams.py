"""A league's teams, and who is in each. A change is dated, so it reaches no finished season."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.core import days
from puzzles.core.errors import Conflict, Invalid, Missing, Withheld
from puzzles.core.screening import clean_public_label
from puzzles.leagues import memberships
from puzzles.models.league import League, Membership, Team
from puzzles.players.models import Player

MAX_TEAMS = 20
MAX_NAME_LENGTH = 30


def checked_names(names: Sequence[str]) -> list[str]:
    """All the teams of one league."""
    if len(names) > MAX_TEAMS:
        detail = ngettext(
            "There can be at most %(count)d team.",
            "There can be at most %(count)d teams.",
            MAX_TEAMS,
        ) % {"count": MAX_TEAMS}
        raise Invalid("too_many_teams", detail)
    cleaned: dict[str, str] = {}
    for typed in names:
        try:
            name = clean_public_label(typed, MAX_NAME_LENGTH)
        except Invalid as error:
            detail = _("A team’s name was not accepted. %(reason)s") % {"reason": error.detail}
            raise Invalid("bad_team", detail) from None
        if name.casefold() in cleaned:
            raise Invalid("bad_team", _("Two teams cannot both be “%(name)s”.") % {"name": name})
        cleaned[name.casefold()] = name
    return list(cleaned.values())


def create(league: League, name: str, now: datetime) -> Team:
    """For a name that has been checked."""
    return league.teams.create(name_from={_today(now): name})


@transaction.atomic
def add(owner: Player | None, league_id: UUID, name: str, now: datetime) -> None:
    """Adding a name twice makes one team."""
    league = _unfinished(memberships.locked_ownership(owner, league_id), now)
    names = list(league.teams_on().values())
    if checked_names([name])[0] not in names:
        create(league, checked_names([*names, name])[-1], now)


@transaction.atomic
def rename(owner: Player | None, league_id: UUID, team_id: int, name: str, now: datetime) -> None:
    league = _unfinished(memberships.locked_ownership(owner, league_id), now)
    others = [other for pk, other in league.teams_on().items() if pk != team_id]
    _name(league, team_id, checked_names([*others, name])[-1], now)


@transaction.atomic
def remove(owner: Player | None, league_id: UUID, team_id: int, now: datetime) -> None:
    """Its members stay, with no team."""
    _name(_unfinished(memberships.locked_ownership(owner, league_id), now), team_id, None, now)


@transaction.atomic
def assign(
    player: Player | None, league_id: UUID, team_by_player: Mapping[int, int | None], now: datetime
) -> None:
    """An owner places anyone. A member places only themselves, and only if members pick."""
    caller = memberships.locked_membership(player, league_id)
    if team_by_player.keys() - {caller.player_id}:
        memberships.require_owner(caller)
    if not (caller.is_owner or caller.league.members_pick_teams):
        raise Withheld("not_owner", _("Members do not pick their own teams here."))
    league = _unfinished(caller, now)
    if set(team_by_player.values()) - {None, *league.teams_on()}:
        raise Conflict("no_such_team", _("That team is gone, so nothing was changed."))
    members = {member.player_id: member for member in memberships.competitors_of(league)}
    if team_by_player.keys() - members.keys():
        raise Missing(_("That player is not in the table, so nothing was changed."))
    _place({members[pk]: team_id for pk, team_id in team_by_player.items()}, now)


@transaction.atomic
def share_out(owner: Player | None, league_id: UUID, now: datetime) -> None:
    """Put each member who has no team in the smallest one."""
    league = _unfinished(memberships.locked_ownership(owner, league_id), now)
    teams = league.teams_on()
    if not teams:
        raise Conflict("no_such_team", _("Add a team first."))
    members = list(memberships.competitors_of(league))
    sizes = Counter(member.team_on() for member in members)
    places: dict[Membership, int | None] = {}
    for member in members:
        if member.team_on() not in teams:
            places[member] = smallest = min(teams, key=lambda pk: sizes[pk])
            sizes[smallest] += 1
    _place(places, now)


def _place(team_by_member: Mapping[Membership, int | None], now: datetime) -> None:
    for member, team_id in team_by_member.items():
        member.team_from[_today(now)] = team_id
    Membership.objects.bulk_update(list(team_by_member), ["team_from"])


def _name(league: League, team_id: int, name: str | None, now: datetime) -> None:
    if team_id not in league.teams_on():
        raise Missing(_("That team is gone, so nothing was changed."))
    team = league.teams.get(pk=team_id)
    team.name_from[_today(now)] = name
    team.save(update_fields=["name_from"])


def _unfinished(caller: Membership, now: datetime) -> League:
    if caller.league.is_over(days.date_at(now)):
        raise Conflict("cup_over", _("This cup is over, so its teams cannot change."))
    return caller.league


def _today(now: datetime) -> str:
    return days.date_at(now).isoformat()
