"""A league's seasons, and who takes part in each.

A season belongs to those who are members at the midnight that ends it. Until then the roster is
today's members; afterwards no joining, leaving or removal can change it. A cup has one season.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext

from puzzles.core import class_names, days
from puzzles.core.errors import Missing
from puzzles.core.periods import Period, Span
from puzzles.core.prepared import prepared
from puzzles.leagues import deciders
from puzzles.leagues.team_tables import Lineup
from puzzles.leagues.totals import Counting, totals_of
from puzzles.models import Attempt
from puzzles.models.league import League, Membership
from puzzles.players.models import Player
from puzzles.players.names import name_key
from puzzles.standings import ranking

SEASONS_PER_PAGE = 12


@dataclass(frozen=True)
class SeasonOutcome:
    """How a season ended. Equal totals share the win, unless a cup has a decider."""

    period: Period
    winners: list[Player]
    points: int
    winning_teams: Sequence[Lineup] = ()


@dataclass(frozen=True)
class LeagueSummary:
    """A league as one of its members stands in its current season."""

    membership: Membership
    members: int
    rank: int | None
    points: int
    is_joint: bool = False
    points_by_member: Mapping[int, int] = field(default_factory=dict)


def current(league: League, now: datetime) -> Period:
    return _around(league, days.date_at(now))


def first(league: League) -> Period:
    return current(league, league.created_at)


def containing(league: League, day: date | None, now: datetime) -> Period:
    if day is None:
        return current(league, now)
    if not first(league).first <= day <= current(league, now).last:
        raise Missing(gettext("There is no table for %(day)s.") % {"day": date_format(day)})
    return _around(league, day)


def counts(league: League, day: date) -> bool:
    return Counting.of(league, _around(league, day)).includes(day)


def is_finished(period: Period, now: datetime) -> bool:
    return days.has_closed(period.last, now)


def finished(league: League, now: datetime) -> list[Period]:
    """Newest first."""
    periods, period = [], first(league)
    if league.is_cup:
        return [period] if is_finished(period, now) else []
    while is_finished(period, now):
        periods.append(period)
        period = period.following
    return periods[::-1]


def last_ended(league: League, open_day: date) -> Period | None:
    """The newest season that was over before this day."""
    period = _around(league, open_day)
    if league.is_cup:
        return period if period.last < open_day else None
    return period.previous


def roster(league: League, period: Period, now: datetime) -> list[Membership]:
    """In order of name."""
    ends_at, stays = _ends_at(period), league.memberships.competing()
    if now < ends_at:
        return _by_name(league, stays.current())
    return [
        each
        for each in _by_name(league, stays.not_left_before(ends_at))
        if each.lasted_until(ends_at)
    ]


def outcomes(league: League, periods: Sequence[Period], now: datetime) -> list[SeasonOutcome]:
    """The winners of finished seasons."""
    if not periods:
        return []
    members = _by_name(
        league, league.memberships.competing().not_left_before(_ends_at(min(periods)))
    )
    countings = [Counting.of(league, period) for period in periods]
    points = totals_of(countings, {member.player_id for member in members})
    tie_break = deciders.tie_break(league, now)
    return [_outcome(each.period, members, points[each], tie_break) for each in countings]


def summaries(player: Player, now: datetime, *, limit: int | None = None) -> list[LeagueSummary]:
    """In order of name, with the cups to come and then those that are over last."""
    if not _any_membership(player.pk):
        return []
    today = days.date_at(now)

    def order(stay: Membership) -> tuple[bool, bool, str, int]:
        league = stay.league
        return league.is_over(today), league.is_upcoming(today), league.name.casefold(), stay.pk

    stays = Membership.objects.current().filter(player=player).select_related("league__decider")
    own = sorted(stays, key=order)[:limit]
    countings = {
        each.league_id: Counting.of(each.league, current(each.league, now)) for each in own
    }
    members = _rosters({pk: each.period for pk, each in countings.items()}, now)
    points = totals_of(set(countings.values()), set().union(*members.values()))
    return [
        _summary(each, members[each.league_id], points[countings[each.league_id]], now)
        for each in own
    ]


@prepared
def _any_membership(player_id: int) -> QuerySet[Membership, int]:
    return Membership.objects.current().filter(player=player_id).values_list("pk", flat=True)[:1]


def unranked_guest_solves(player: Player, league: League, now: datetime) -> int:
    """This season's solves that reached the account after their days had closed."""
    period = current(league, now)
    solves = player.attempts.filter(
        claimed_late=True,
        on_time=True,
        state=Attempt.State.SOLVED,
        daily__date__range=(period.first, period.last),
    )
    return sum(counts(league, day) for day in solves.values_list("daily__date", flat=True))


def _around(league: League, day: date) -> Period:
    if league.starts_on and league.ends_on:
        return Period(Span.ALL, league.starts_on, league.ends_on)
    return Period.containing(Span(league.season), day)


def _rosters(periods: Mapping[UUID, Period], now: datetime) -> Mapping[UUID, list[int]]:
    """The ids of the players in one season of each league, in one query."""
    members = defaultdict(list)
    ends = {pk: _ends_at(period) for pk, period in periods.items()}
    over = [pk for pk, ends_at in ends.items() if ends_at <= now]
    stays = Membership.objects.competing().filter(
        Q(league__in=periods, left_at=None) | Q(league__in=over)
    )
    for stay in stays.only("league", "player", "joined_at", "left_at"):
        if stay.league_id not in over or stay.lasted_until(ends[stay.league_id]):
            members[stay.league_id].append(stay.player_id)
    return members


def _by_name(league: League, memberships: QuerySet[Membership]) -> list[Membership]:
    members = list(memberships.select_related("player"))
    class_names.reveal(league, (member.player for member in members))
    # Sorted here, because databases disagree about the order of letters.
    return sorted(members, key=lambda member: name_key(str(member.player)))


def _ends_at(period: Period) -> datetime:
    return days.begins_at(period.last + days.ONE_DAY)


def _outcome(
    period: Period,
    members: Sequence[Membership],
    totals: Mapping[int, int],
    tie_break: deciders.TieBreak,
) -> SeasonOutcome:
    """Nobody wins with no points."""
    ends_at = _ends_at(period)
    merits = {
        member.player: (totals[member.player_id], tie_break.merit(member.player_id))
        for member in members
        if member.player_id in totals and member.lasted_until(ends_at)
    }
    best = max(merits.values(), default=(0, 0))
    return SeasonOutcome(period, [each for each, merit in merits.items() if merit == best], best[0])


def _summary(
    member: Membership, player_ids: Sequence[int], totals: Mapping[int, int], now: datetime
) -> LeagueSummary:
    tie_break = deciders.tie_break(member.league, now)
    merits = {pk: (totals[pk], tie_break.merit(pk)) for pk in player_ids if pk in totals}
    own = merits.get(member.player_id)
    by_member = {pk: totals.get(pk, 0) for pk in player_ids}
    points = by_member.get(member.player_id, 0)
    if own is None or not member.sees_tables:
        return LeagueSummary(member, len(player_ids), None, points, False, by_member)
    best_first = sorted(merits.values(), reverse=True)
    rank = dict(zip(best_first, ranking.shared_ranks(best_first), strict=True))[own]
    is_joint = best_first.count(own) > 1
    return LeagueSummary(member, len(player_ids), rank, points, is_joint, by_member)
