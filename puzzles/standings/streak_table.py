"""The table of the longest current streaks."""

import heapq
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from django.db.models import Count, QuerySet

from puzzles.core import anonymity, days
from puzzles.models import Daily
from puzzles.models.standings import Streak, Tally
from puzzles.players.models import Player
from puzzles.standings import streaks
from puzzles.standings.day_table import PAGE_SIZE, seek
from puzzles.standings.ranking import is_shared
from puzzles.standings.recount import streak_table
from puzzles.standings.streak_count import MOST_REST_DAYS, SOLVES_PER_REST_DAY


@dataclass(frozen=True)
class StreakRow:
    rank: int
    player: str
    # None for an anonymous player.
    player_id: int | None
    streak: int
    best_streak: int
    # False on a guest's own row, which shows the rank that they would hold.
    ranked: bool = True


def _runs_to(last_day: date, rest_days: int) -> QuerySet[Streak]:
    """The listed runs that reach this day with at least this many rest days."""
    # The length follows from the rest days, but it is in the index and they are not.
    return Streak.objects.filter(
        listed=True,
        last_day=last_day,
        rest_days__gte=rest_days,
        length__gte=rest_days * SOLVES_PER_REST_DAY,
    )


@dataclass(frozen=True)
class StreakTable:
    # The current runs, split by their last day so that each part is one stretch of an index.
    parts: list[QuerySet[Streak]]
    players_by_length: Counter[int]
    now: datetime

    @classmethod
    def at(cls, now: datetime) -> "StreakTable":
        today = days.date_at(now)
        before = Daily.objects.counting().filter(date__lt=today).order_by("-date")
        earlier = list(before.values_list("date", flat=True)[: MOST_REST_DAYS + 2])
        # Each last day that a current run can have, and how many dailies were missed after it.
        last_days = [(0, today), *enumerate(earlier[: MOST_REST_DAYS + 1])]
        parts = [_runs_to(day, missed) for missed, day in last_days]
        tables = [
            streak_table(day, held)
            for missed, day in last_days
            for held in range(missed, MOST_REST_DAYS + 1)
        ]
        tallies = Tally.objects.filter(table__in=tables, players__gt=0)
        counts = list(tallies.values_list("value", "players"))
        if earlier and earlier[0] == days.oldest_open_date(now):
            # Whoever can still finish yesterday's has missed one fewer.
            unfinished = streaks.unfinished_in_grace(now).values("player")
            for missed, day in enumerate(earlier[1:]):
                parts.append(_runs_to(day, missed).filter(rest_days=missed, player__in=unfinished))
                counts += parts[-1].values_list("length").annotate(Count("pk"))
        players_by_length: Counter[int] = Counter()
        for length, players in counts:
            players_by_length[length] += players
        return cls(parts, players_by_length, now)

    @property
    def count(self) -> int:
        return self.players_by_length.total()

    def rank_of(self, length: int) -> int:
        return 1 + sum(count for other, count in self.players_by_length.items() if other > length)

    def players_level_with(self, *rows: StreakRow) -> list[int]:
        return [self.players_by_length[row.streak] for row in rows]

    def is_joint(self, row: StreakRow) -> bool:
        return is_shared(self.players_by_length[row.streak], counts_the_asker=row.ranked)

    def rows(
        self, start: int = 0, limit: int = PAGE_SIZE, viewer: Player | None = None
    ) -> list[StreakRow]:
        if start >= self.count:
            return []
        longest, skip = seek(sorted(self.players_by_length.items(), reverse=True), start)
        parts = [
            part.filter(length__lte=longest)
            .order_by("-length", "player_id")
            .values_list("length", "player")[: skip + limit]
            for part in self.parts
        ]
        merged = heapq.merge(*parts, key=lambda run: (-run[0], run[1]))
        page = [player_id for _, player_id in islice(merged, skip, skip + limit)]
        runs = Streak.objects.filter(player__in=page).order_by("-length", "player_id")
        return [
            StreakRow(self.rank_of(length), *anonymity.listed(viewer, *player), length, best)
            for length, best, *player in runs.values_list(
                "length", "best", *anonymity.LISTED_COLUMNS
            )
        ]

    def row_of(self, player: Player | None) -> StreakRow | None:
        if player is None or player.is_hidden:
            return None
        own = streaks.streaks_of(player, self.now)
        if not own.current:
            return None
        rank = self.rank_of(own.current)
        return StreakRow(rank, str(player), player.pk, own.current, own.best, not player.is_guest)
