"""One day's table. Equal scores share a rank, so a rank needs only the count at each score."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, QuerySet

from puzzles.core import anonymity
from puzzles.core.prepared import prepared
from puzzles.models import Attempt, Daily, ScoreCount
from puzzles.players.models import Player
from puzzles.standings import ranking
from puzzles.standings.ranking import is_shared

PAGE_SIZE = 50


@dataclass(frozen=True)
class Row:
    rank: int
    player: str
    # None for an anonymous player.
    player_id: int | None
    score: int
    elapsed_ms: int
    attempt_id: UUID | None
    # False on a guest's own row, which shows the rank that they would hold.
    ranked: bool = True


@dataclass(frozen=True)
class DayTable:
    daily: Daily
    players_by_score: dict[int, int]

    @classmethod
    def of(cls, daily: Daily) -> "DayTable":
        if daily.voided_at:
            # A voided day keeps its counts until the recount ends, so they are ignored here.
            return cls(daily, {})
        return cls(daily, dict(_score_counts(daily.pk)))

    @property
    def count(self) -> int:
        return sum(self.players_by_score.values())

    @property
    def at_par(self) -> int:
        return self.players_by_score.get(self.daily.puzzle.proven_par, 0)

    def rank_of(self, score: int) -> int:
        return rank_among(self.players_by_score, score)

    def players_level_with(self, *rows: Row) -> list[int]:
        return [self.players_by_score.get(row.score, 0) for row in rows]

    def is_joint(self, row: Row) -> bool:
        return self.is_joint_at(row.score, counted=row.ranked)

    def is_joint_at(self, score: int, *, counted: bool) -> bool:
        """Whether anyone else has this score. `counted` says that the asker is on the table."""
        return is_shared(self.players_by_score.get(score, 0), counts_the_asker=counted)

    def rows(
        self, start: int = 0, limit: int = PAGE_SIZE, viewer: Player | None = None
    ) -> list[Row]:
        if start >= self.count:
            return []
        best, skip = seek(self.players_by_score.items(), start)
        results = (
            Attempt.objects.filter(daily=self.daily, ranked=True, score__gte=best)
            .order_by("score", "elapsed_ms", "id")
            .values_list("score", "elapsed_ms", "id", *anonymity.LISTED_COLUMNS)
        )
        rows = []
        for score, elapsed_ms, attempt_id, *player in results[skip : skip + limit]:
            name, player_id = anonymity.listed(viewer, *player)
            solve = attempt_id if player_id else None
            rows.append(Row(self.rank_of(score), name, player_id, score, elapsed_ms or 0, solve))
        return rows

    def row_of(self, player: Player | None) -> Row | None:
        if player is None or self.daily.voided_at:
            return None
        for score, elapsed_ms, pk, ranked, would_rank in _own_result(player.pk, self.daily.pk):
            if not (would_rank if player.is_guest else ranked):
                break
            rank = self.rank_of(score)
            return Row(rank, str(player), player.pk, score, elapsed_ms or 0, pk, ranked)
        return None


@prepared
def _score_counts(daily_id: int) -> QuerySet[ScoreCount, tuple[int, int]]:
    counts = ScoreCount.objects.filter(daily=daily_id, players__gt=0)
    return counts.order_by("score").values_list("score", "players")


@prepared
def _own_result(player_id: int, daily_id: int) -> QuerySet[Attempt, tuple[Any, ...]]:
    would_rank = ExpressionWrapper(ranking.EARNS_A_RANK, BooleanField())
    own = Attempt.objects.filter(player=player_id, daily=daily_id, on_time=True)
    return own.values_list("score", "elapsed_ms", "pk", "ranked", would_rank)


def rank_among(players_by_score: Mapping[int, int], score: int) -> int:
    return 1 + sum(players for other, players in players_by_score.items() if other < score)


def seek(players_by_value: Iterable[tuple[int, int]], start: int) -> tuple[int, int]:
    """The value at a place in a table, best first, and how many who share it come earlier."""
    for value, players in players_by_value:
        if start < players:
            return value, start
        start -= players
    raise IndexError("The table has no such place.")


def holds_a_place(attempt: Attempt) -> bool:
    """Ranked, or a guest's attempt that would be."""
    if attempt.ranked or not attempt.on_time:
        return attempt.ranked
    return Attempt.objects.filter(ranking.EARNS_A_RANK, pk=attempt.pk).exists()


def rank_of(attempt: Attempt) -> int | None:
    if not holds_a_place(attempt) or attempt.daily is None or attempt.daily.voided_at:
        return None
    return DayTable.of(attempt.daily).rank_of(attempt.score)
