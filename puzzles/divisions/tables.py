"""A division's table, and who goes up and down.

A table is always worked out from the attempts, so voiding, striking, hiding and deletion show at
once. Only the tiers awarded are stored.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import QuerySet

from puzzles.core import anonymity, bulk
from puzzles.core.periods import Period
from puzzles.core.prepared import prepared
from puzzles.divisions.members import PLAYER_TAKES_PART
from puzzles.models import Attempt, Daily
from puzzles.models.divisions import Seat, Tier
from puzzles.players.models import Player
from puzzles.standings import ranking

# One player in this many goes up, and one goes down.
ZONE_SHARE = 5


class Zone(StrEnum):
    UP = "up"
    DOWN = "down"


class Score(NamedTuple):
    """What ranks a player: the best five days, then all seven."""

    points: int
    all_points: int

    @classmethod
    def of(cls, week: Period, points_by_day: Collection[int]) -> "Score":
        return cls(week.total(points_by_day), sum(points_by_day))


@dataclass
class Row:
    # None for an anonymous player.
    player_id: int | None
    player: str
    tier: Tier
    joined_late: bool
    # Each daily that they finished on time. It has 0 points if it was not ranked.
    points_by_day: Mapping[date, int]
    score: Score
    tier_after: int | None = None
    rank: int = field(init=False)
    zone: Zone | None = field(init=False)

    @property
    def points(self) -> int:
        return self.score.points

    @property
    def has_played(self) -> bool:
        return self.points > 0

    @property
    def next_tier(self) -> Tier:
        """The tier that they would hold if the week ended now."""
        return Tier(self.tier + (self.zone == Zone.UP) - (self.zone == Zone.DOWN))


class Table:
    """Rows best first, with their ranks and zones. `rows_by_player` has each under its real id."""

    def __init__(self, week: Period, rows_by_player: Mapping[int, Row]) -> None:
        self.week = week
        self.rows_by_player = rows_by_player
        self.rows = sorted(rows_by_player.values(), key=lambda row: row.score, reverse=True)
        ranks = ranking.shared_ranks(row.score for row in self.rows)
        for row, rank in zip(self.rows, ranks, strict=True):
            row.rank, row.zone = rank, None
        if any(row.tier_after for row in self.rows):
            self._mark_awards()
        else:
            self._mark_zones()

    @property
    def places_up(self) -> int:
        return max(1, self.places_down)

    @property
    def places_down(self) -> int:
        return len(self.rows) // ZONE_SHARE

    def is_joint(self, row: Row) -> bool:
        return sum(other.rank == row.rank for other in self.rows) > 1

    def _mark_zones(self) -> None:
        first_down = len(self.rows) - self.places_down
        staying = {
            row.score
            for place, row in enumerate(self.rows)
            if place < first_down or row.joined_late or not row.has_played or row.tier == Tier.SPARK
        }
        for row in self.rows:
            if row.rank <= self.places_up and row.has_played and row.tier < Tier.SUN:
                row.zone = Zone.UP
            elif row.score not in staying:
                row.zone = Zone.DOWN

    def _mark_awards(self) -> None:
        for row in self.rows:
            if row.tier_after and row.tier_after != row.tier:
                row.zone = Zone.UP if row.tier_after > row.tier else Zone.DOWN


def tables_of(
    week: Period, division_ids: Sequence[int], viewer: Player | None = None
) -> dict[int, Table]:
    """By division, in three queries."""
    return _tables(week, division_ids, list(_seats().filter(division__in=division_ids)), viewer)


def table_of(week: Period, division_id: int, viewer: Player | None) -> Table:
    return _tables(week, [division_id], _seats_in(division_id), viewer)[division_id]


def _seats() -> QuerySet[Seat, tuple[Any, ...]]:
    return (
        Seat.objects.filter(PLAYER_TAKES_PART)
        # They were not taking part when the week ended.
        .exclude(division__is_settled=True, tier_after=None)
        .order_by("pk")
        .values_list("division", "tier", "joined_late", "tier_after", *anonymity.LISTED_COLUMNS)
    )


@prepared
def _seats_in(division_id: int) -> QuerySet[Seat, tuple[Any, ...]]:
    return _seats().filter(division=division_id)


@prepared
def _dailies(first: date, last: date) -> QuerySet[Daily, tuple[int, date]]:
    return Daily.objects.counting().filter(date__range=(first, last)).values_list("pk", "date")


def _tables(
    week: Period,
    division_ids: Sequence[int],
    seats: Sequence[tuple[Any, ...]],
    viewer: Player | None,
) -> dict[int, Table]:
    results = _points_by_day(week, (player_id for *_, player_id, _ in seats))
    rows: dict[int, dict[int, Row]] = {pk: {} for pk in division_ids}
    for division_id, tier, late, tier_after, name, player_id, is_anonymous in seats:
        shown_name, shown_id = anonymity.listed(viewer, name, player_id, is_anonymous)
        by_day = results[player_id]
        score = Score.of(week, by_day.values())
        rows[division_id][player_id] = Row(
            shown_id, shown_name, Tier(tier), late, by_day, score, tier_after
        )
    return {pk: Table(week, members) for pk, members in rows.items()}


def _points_by_day(week: Period, player_ids: Iterable[int]) -> defaultdict[int, dict[date, int]]:
    dates, players = dict(_dailies(week.first, week.last)), list(player_ids)
    results: defaultdict[int, dict[date, int]] = defaultdict(dict)
    if dates and players:
        columns = ["player_id", "daily_id", "points"]
        for player_id, daily_id, points in bulk.select(
            Attempt, columns, "on_time", player_id=players, daily_id=dates
        ):
            results[player_id][dates[daily_id]] = points
    return results
