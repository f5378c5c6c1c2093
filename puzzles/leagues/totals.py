"""Members' totals for whole seasons, in a few queries however many there are."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, Sum

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models import Attempt, Daily
from puzzles.models.league import League
from puzzles.models.standings import PeriodTotal


class Counting(NamedTuple):
    """The days that a season's total is made of. Leagues that count alike share their totals."""

    period: Period
    weekdays_only: bool

    @classmethod
    def of(cls, league: League, period: Period) -> "Counting":
        return cls(period, league.is_weekdays_only(period.first))

    @property
    def is_stored(self) -> bool:
        """The site keeps totals for whole weeks and months, and none for a cup's own days."""
        return not self.weekdays_only and self.period.span != Span.ALL

    def includes(self, day: date) -> bool:
        is_left_out = self.weekdays_only and days.is_weekend(day)
        return self.period.first <= day <= self.period.last and not is_left_out


Totals = Mapping[Counting, dict[int, int]]


def totals_of(countings: Collection[Counting], player_ids: Collection[int]) -> Totals:
    """By counting and then by player, for those with points."""
    totals: defaultdict[Counting, dict[int, int]] = defaultdict(dict)
    if stored := [each for each in countings if each.is_stored]:
        totals.update(_stored(stored, player_ids))
    if others := [each for each in countings if not each.is_stored]:
        totals.update(_added_up(others, player_ids))
    return totals


def _stored(countings: list[Counting], player_ids: Collection[int]) -> Totals:
    """The same totals that the public tables show."""
    by_key = {each.period.key: each for each in countings}
    rows = PeriodTotal.objects.filter(period__in=by_key, player__in=player_ids)
    totals: defaultdict[Counting, dict[int, int]] = defaultdict(dict)
    for key, player_id, points in rows.values_list("period", "player", "points"):
        totals[by_key[key]][player_id] = points
    return totals


def _added_up(countings: list[Counting], player_ids: Collection[int]) -> Totals:
    """A plain sum: a cup drops no day, and a week has only five weekdays."""
    spans = (Q(date__range=(each.period.first, each.period.last)) for each in countings)
    dates = dict(Daily.objects.published().filter(reduce(or_, spans)).values_list("pk", "date"))
    sums = [
        Sum("points", filter=Q(daily__in=[pk for pk, day in dates.items() if each.includes(day)]))
        for each in countings
    ]
    results = Attempt.objects.filter(ranked=True, player__in=player_ids, daily__in=dates)
    columns = {f"total_{number}": total for number, total in enumerate(sums)}
    rows = list(results.values("player").annotate(**columns))
    return {
        each: {row["player"]: row[column] for row in rows if row[column]}
        for each, column in zip(countings, columns, strict=True)
    }
