"""One day's table. Equal scores share a rank, so a rank needs only the count at each score."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

from puzzles.core import anonymity
from puzzles.models import Attempt, Daily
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
        counts = daily.score_counts.filter(players__gt=0).order_by("score")
        return cls(daily, dict(counts.values_list("score", "players")))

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
        own = Attempt.objects.filter(player=player, daily=self.daily, on_time=True)
        placed = own.filter(ranking.EARNS_A_RANK) if player.is_guest else own.filter(ranked=True)
        for score, elapsed_ms, pk, ranked in placed.values_list(
            "score", "elapsed_ms", "pk", "ranked"
        ):
            rank = self.rank_of(score)
            return Row(rank, str(player), player.pk, score, elapsed_ms or 0, pk, ranked)
        return None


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
