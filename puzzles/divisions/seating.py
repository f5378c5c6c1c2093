"""Giving players their seats: in Monday's cut, or later in the week with a first solve."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, F, Max, Min, OuterRef, QuerySet, Subquery
from django.db.models.functions import Abs, Greatest

from puzzles.core import bulk, locks, rows
from puzzles.core.periods import Period
from puzzles.divisions import members, weeks
from puzzles.models import Attempt
from puzzles.models.divisions import MOST_SEATS, Division, PlayerTier, Seat
from puzzles.models.standings import PeriodTotal
from puzzles.players.models import Player
from puzzles.standings import ranking

USUAL_SEATS = 20

_Item = TypeVar("_Item")


def cut(in_order: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    """Equal groups of about twenty.

    Each size follows from the number left, so a cut that is resumed makes the same groups.
    """
    start = 0
    while left := len(in_order) - start:
        groups_left = max(1, (left + USUAL_SEATS // 2) // USUAL_SEATS)
        size = -(-left // groups_left)
        yield in_order[start : start + size]
        start += size


def awaiting_the_cut(week: Period) -> list[int]:
    """Last week's players who have no seat yet, by tier and then by last week's points."""
    totals = _unseated(week, played_in=week.previous)
    in_order = totals.order_by(members.PLAYERS_TIER.desc(), "-points", "-days", "player_id")
    return list(in_order.values_list("player", flat=True))


def awaiting_a_late_seat(week: Period) -> list[int]:
    """This week's players who have no seat yet, in the order in which they earned one."""
    solves = Attempt.objects.filter(
        player=OuterRef("player"), ranked=True, daily__date__range=(week.first, week.last)
    )
    first_solve = solves.values("player").annotate(first=Min("ended_at")).values("first")
    # A guest's solve earns its seat when they sign up.
    earned_at = Greatest(Subquery(first_solve), "player__date_joined")
    in_order = _unseated(week, played_in=week).order_by(earned_at, "player_id")
    return list(in_order.values_list("player", flat=True))


def _unseated(week: Period, *, played_in: Period) -> QuerySet[PeriodTotal]:
    seat = Seat.objects.filter(player=OuterRef("player"), monday=week.first)
    totals = PeriodTotal.objects.filter(~Exists(seat), period=played_in.key)
    return totals.filter(members.PLAYER_TAKES_PART)


def last_number(week: Period) -> int:
    divisions = Division.objects.filter(monday=week.first)
    return int(divisions.aggregate(last=Max("number", default=0))["last"])


def seat_groups(week: Period, groups: Sequence[Sequence[int]]) -> None:
    """Make a division of each. Lock the players and the week first."""
    tiers = members.tiers_of([pk for group in groups for pk in group])
    # Someone may have left since the cut was worked out.
    present = [kept for group in groups if (kept := [pk for pk in group if pk in tiers])]
    divisions = Division.objects.bulk_create(
        Division(
            monday=week.first,
            number=number,
            tier=tiers[group[len(group) // 2]],
            seats_taken=len(group),
        )
        for number, group in enumerate(present, start=last_number(week) + 1)
    )
    chosen = {pk: each.pk for each, group in zip(divisions, present, strict=True) for pk in group}
    _insert_seats(week, chosen, tiers, late=False)


def with_room(week: Period, tier: int) -> QuerySet[Division]:
    """Where a late joiner would go, best first: the nearest tier, the emptiest, the weakest."""
    divisions = Division.objects.filter(monday=week.first, seats_taken__lt=MOST_SEATS)
    return divisions.order_by(Abs(F("tier") - tier), "seats_taken", "-number")


def seat_late(week: Period, player_ids: Sequence[int]) -> None:
    """Seat each in turn, as if they had come one by one. Lock the players and the week first."""
    seated = Seat.objects.filter(monday=week.first, player__in=player_ids)
    tiers = members.tiers_of(set(player_ids).difference(seated.values_list("player", flat=True)))
    # So many players can change only so many divisions, so no others need to be read.
    nearby = {each for tier in set(tiers.values()) for each in with_room(week, tier)[: len(tiers)]}
    chosen = {}
    for player_id in filter(tiers.__contains__, player_ids):
        division = _nearest(nearby, tiers[player_id]) or Division.objects.create(
            monday=week.first, number=last_number(week) + 1, tier=tiers[player_id]
        )
        division.seats_taken += 1
        if division.seats_taken < MOST_SEATS:
            nearby.add(division)
        else:
            nearby.remove(division)
        chosen[player_id] = division.pk
    _insert_seats(week, chosen, tiers, late=True)
    by_arrivals = defaultdict(list)
    for division_id, arrivals in Counter(chosen.values()).items():
        by_arrivals[arrivals].append(division_id)
    for arrivals, division_ids in by_arrivals.items():
        Division.objects.filter(pk__in=division_ids).update(seats_taken=F("seats_taken") + arrivals)


def _nearest(divisions: set[Division], tier: int) -> Division | None:
    """The first in the order of `with_room`."""
    return min(
        divisions,
        key=lambda each: (abs(each.tier - tier), each.seats_taken, -each.number),
        default=None,
    )


def _insert_seats(
    week: Period, division_ids: Mapping[int, int], tiers: Mapping[int, int], *, late: bool
) -> None:
    alike = {"monday": week.first, "joined_late": late}
    seats = [
        {"player_id": pk, "division_id": division_id, "tier": tiers[pk], **alike}
        for pk, division_id in division_ids.items()
    ]
    bulk.insert(Seat, seats)


def seat_if_earned(player_id: int, now: datetime) -> None:
    """Seat a locked player who has a ranked solve this week.

    While the week is not open this does nothing, and settling seats them instead.
    """
    week = weeks.running_at(now)
    if rows.find(Seat, player=player_id, monday=week.first):
        return
    # Not the stored `ranked`, which the standings set after this.
    solves = Attempt.objects.filter(
        ranking.RANKED,
        members.PLAYER_TAKES_PART,
        player=player_id,
        daily__date__range=(week.first, week.last),
    )
    if solves.exists() and weeks.lock(week, weeks.Stage.OPEN):
        seat_late(week, [player_id])


@transaction.atomic
def choose(player: Player, now: datetime, *, takes_part: bool) -> None:
    """Opt out or back in. The week's seat is kept, so leaving is no way to an easier group."""
    locks.lock_player(player)
    bulk.upsert(PlayerTier, ["player_id"], ["opted_out"], [(player.pk, not takes_part)])
    seat_if_earned(player.pk, now)


def release_seats(player: Player, now: datetime) -> None:
    """Before an account is deleted, so that a newcomer can have its seat."""
    unsettled = Division.objects.filter(seats__player=player, is_settled=False)
    unsettled.update(seats_taken=F("seats_taken") - 1)
