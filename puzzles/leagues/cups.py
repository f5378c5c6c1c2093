"""What only a cup has: two dates, a decider, a podium, and a next time."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.core import days, locks
from puzzles.core.errors import Conflict, Invalid
from puzzles.leagues import memberships, seasons, teams
from puzzles.leagues.chat import webhooks
from puzzles.leagues.tables import SeasonTable
from puzzles.models.league import League, Membership
from puzzles.players.models import Player

MAX_DAYS_APART = 92
MAX_DAYS_AHEAD = 366
PODIUM_RANKS = 3
NAMES_ON_A_STEP = 10


@dataclass(frozen=True)
class Step:
    rank: int
    points: float
    # The first few, and how many more share the step.
    names: list[str]
    unnamed: int


@dataclass(frozen=True)
class Podium:
    teams: list[Step]
    players: list[Step]


def check_dates(first: date, last: date, now: datetime, *, weekdays_only: bool) -> None:
    today, apart = days.date_at(now), (last - first).days
    if apart < 0:
        detail = _("The last day cannot be before the first day.")
    elif apart > MAX_DAYS_APART:
        detail = ngettext(
            "The first and last days can be at most %(count)d day apart.",
            "The first and last days can be at most %(count)d days apart.",
            MAX_DAYS_APART,
        ) % {"count": MAX_DAYS_APART}
    elif last < today:
        detail = _("The last day has already passed.")
    elif (first - today).days > MAX_DAYS_AHEAD:
        detail = _("The first day can be at most a year from now.")
    elif weekdays_only and apart < 2 and days.is_weekend(first) and days.is_weekend(last):
        detail = _("Only weekdays count, and there is no weekday between these dates.")
    else:
        return
    raise Invalid("bad_dates", detail)


def require_cup(league: League) -> League:
    if not league.is_cup:
        raise Conflict("not_a_cup", _("Only a cup has that."))
    return league


@transaction.atomic
def reschedule(
    owner: Player | None,
    league_id: UUID,
    now: datetime,
    starts_on: date,
    ends_on: date,
    weekdays_only: bool | None = None,
) -> None:
    league = require_cup(memberships.locked_ownership(owner, league_id).league)
    if not league.is_upcoming(days.date_at(now)):
        raise Conflict("cup_begun", _("This cup has begun, so its days cannot change."))
    if weekdays_only is None:
        weekdays_only = league.is_weekdays_only(starts_on)
    check_dates(starts_on, ends_on, now, weekdays_only=weekdays_only)
    league.starts_on, league.ends_on = starts_on, ends_on
    league.weekdays_only_from = {date.min.isoformat(): weekdays_only}
    league.save(update_fields=["starts_on", "ends_on", "weekdays_only_from"])


@transaction.atomic
def name_decider(owner: Player | None, league_id: UUID, code: str | None) -> None:
    """With no code, ties are shared. It may be named afterwards, as a play-off."""
    league = require_cup(memberships.locked_ownership(owner, league_id).league)
    wanted = (code or "").upper()
    league.decider = next((race for race in league.races.all() if race.code == wanted), None)
    if code and league.decider is None:
        raise Invalid("bad_race", _("The decider must be one of this cup’s own races."))
    league.save(update_fields=["decider"])


def podium(table: SeasonTable, *, is_public: bool = False) -> Podium:
    """In public, an anonymous member stays anonymous."""
    return Podium(
        _steps([(row.rank, row.points, row.team.name) for row in table.teams]),
        _steps(
            [
                (row.rank, row.points, row.player.public_name if is_public else str(row.player))
                for row in table.rows
            ]
        ),
    )


def next_cup(league: League, player: Player) -> Membership | None:
    """The player's place in the cup that runs this one again."""
    stays = Membership.objects.current().select_related("league")
    return stays.filter(league__follows=league, player=player).first()


def next_dates(league: League, now: datetime) -> tuple[date, date]:
    """A suggestion: as long again, from tomorrow."""
    period, first = seasons.current(league, now), days.date_at(now) + timedelta(days=1)
    return first, first + (period.last - period.first)


@transaction.atomic
def run_again(
    owner: Player, league_id: UUID, now: datetime, name: str, starts_on: date, ends_on: date
) -> Membership:
    """A new cup with the same members, owners, teams and chat."""
    locks.lock_player(owner)
    old = require_cup(memberships.locked_ownership(owner, league_id).league)
    if not old.is_over(days.date_at(now)):
        raise Conflict("not_ended", _("You can run this cup again once it is over."))
    made = next_cup(old, owner)
    if made and (made.league.starts_on, made.league.ends_on) == (starts_on, ends_on):
        return made
    if League.objects.filter(follows=old).exists():
        raise Conflict("already_run_again", _("The next cup has already been made."))
    weekdays_only = old.is_weekdays_only(starts_on)
    check_dates(starts_on, ends_on, now, weekdays_only=weekdays_only)
    founder = memberships.create(
        owner,
        name,
        League.Season.ONCE,
        now,
        weekdays_only=weekdays_only,
        kind=League.Kind.CUP,
        starts_on=starts_on,
        ends_on=ends_on,
        needs_approval=old.needs_approval,
        members_pick_teams=old.members_pick_teams,
        language=old.language,
        follows=old,
    )
    webhooks.carry_over(old, founder.league, _bring_members(old, founder, now), now)
    return founder


def _bring_members(old: League, founder: Membership, now: datetime) -> dict[int, Membership]:
    """Each new stay by the id of the old one. Someone with no room for another is left behind."""
    new, stays = founder.league, {}
    team_ids = {pk: teams.create(new, name, now).pk for pk, name in old.teams_on().items()}
    for member in memberships.members_of(old).filter(player__is_active=True):
        is_founder = member.player_id == founder.player_id
        try:
            stay = founder if is_founder else memberships.admit(new, member.player, now)
        except Conflict:
            continue
        stay.is_owner = member.is_owner
        stay.team_from = {days.date_at(now).isoformat(): team_ids.get(member.team_on() or 0)}
        stays[member.pk] = stay
    Membership.objects.bulk_update(stays.values(), ["is_owner", "team_from"])
    return stays


def _steps(rows: list[tuple[int | None, float, str]]) -> list[Step]:
    steps = []
    for (rank, points), tied in groupby(rows, key=itemgetter(0, 1)):
        if rank and rank <= PODIUM_RANKS:
            names = [name for _rank, _points, name in tied]
            steps.append(Step(rank, points, names[:NAMES_ON_A_STEP], len(names[NAMES_ON_A_STEP:])))
    return steps
