"""A league's seasons, and who takes part in each.

A season belongs to those who are members at the midnight that ends it. Until then the roster is
today's members; afterwards no joining, leaving or removal can change it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from django.db.models import QuerySet

from puzzles.core import days
from puzzles.core.errors import Missing
from puzzles.core.periods import Period, Span
from puzzles.leagues.totals import Counting, totals_of
from puzzles.models import Attempt
from puzzles.models.league import League, Membership
from puzzles.players.models import Player
from puzzles.standings import ranking

SEASONS_PER_PAGE = 12


@dataclass(frozen=True)
class SeasonOutcome:
    """How a season ended. Equal totals share the win; nobody wins with no points."""

    period: Period
    winners: list[Player]
    points: int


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
    return Period.containing(Span(league.season), days.date_at(now))


def first(league: League) -> Period:
    return current(league, league.created_at)


def containing(league: League, day: date | None, now: datetime) -> Period:
    if day is None:
        return current(league, now)
    if not first(league).first <= day <= current(league, now).last:
        raise Missing(f"This league has no season that includes {day}.")
    return Period.containing(Span(league.season), day)


def counts(league: League, day: date) -> bool:
    return Counting.of(league, Period.containing(Span(league.season), day)).includes(day)


def is_finished(period: Period, now: datetime) -> bool:
    return days.has_closed(period.last, now)


def finished(league: League, now: datetime) -> list[Period]:
    """Newest first."""
    periods, period = [], first(league)
    while is_finished(period, now):
        periods.append(period)
        period = period.following
    return periods[::-1]


def roster(league: League, period: Period, now: datetime) -> list[Player]:
    """In order of name."""
    ends_at = _ends_at(period)
    if now < ends_at:
        return [member.player for member in _by_name(league.memberships.current())]
    members = _by_name(league.memberships.not_left_before(ends_at))
    return [member.player for member in members if member.lasted_until(ends_at)]


def outcomes(league: League, periods: Sequence[Period]) -> list[SeasonOutcome]:
    """The winners of finished seasons."""
    if not periods:
        return []
    members = _by_name(league.memberships.not_left_before(_ends_at(min(periods))))
    countings = [Counting.of(league, period) for period in periods]
    points = totals_of(countings, {member.player_id for member in members})
    return [_outcome(each.period, members, points[each]) for each in countings]


def summaries(player: Player, now: datetime, *, limit: int | None = None) -> list[LeagueSummary]:
    """In order of name."""
    stays = Membership.objects.current().filter(player=player).select_related("league")
    own = sorted(stays, key=lambda member: (member.league.name.casefold(), member.pk))[:limit]
    countings = {
        each.league_id: Counting.of(each.league, current(each.league, now)) for each in own
    }
    fellows = Membership.objects.current().filter(league__in=countings)
    members = defaultdict(list)
    for league_id, player_id in fellows.values_list("league", "player"):
        members[league_id].append(player_id)
    points = totals_of(set(countings.values()), set().union(*members.values()))
    return [
        _summary(each, members[each.league_id], points[countings[each.league_id]]) for each in own
    ]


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


def _by_name(memberships: QuerySet[Membership]) -> list[Membership]:
    # Sorted here, because databases disagree about the order of letters.
    return sorted(memberships.select_related("player"), key=lambda member: member.player.name_key)


def _ends_at(period: Period) -> datetime:
    return days.begins_at(period.last + days.ONE_DAY)


def _outcome(
    period: Period, members: Sequence[Membership], totals: Mapping[int, int]
) -> SeasonOutcome:
    ends_at = _ends_at(period)
    scorers = [
        member.player
        for member in members
        if member.player_id in totals and member.lasted_until(ends_at)
    ]
    best = max((totals[player.pk] for player in scorers), default=0)
    return SeasonOutcome(period, [player for player in scorers if totals[player.pk] == best], best)


def _summary(
    member: Membership, player_ids: Sequence[int], totals: Mapping[int, int]
) -> LeagueSummary:
    best_first = sorted((totals[pk] for pk in player_ids if pk in totals), reverse=True)
    ranks = dict(zip(best_first, ranking.shared_ranks(best_first), strict=True))
    points = totals.get(member.player_id, 0)
    is_joint = best_first.count(points) > 1
    by_member = {pk: totals.get(pk, 0) for pk in player_ids}
    return LeagueSummary(member, len(player_ids), ranks.get(points), points, is_joint, by_member)
