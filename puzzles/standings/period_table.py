"""The table of points for a week, a month or all time."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.db.models import Sum
from django.utils.translation import gettext

from puzzles.boards import scoring
from puzzles.core import anonymity, days
from puzzles.core.errors import Missing
from puzzles.core.periods import Period, Span
from puzzles.models.standings import PeriodTotal, Tally
from puzzles.players.models import Player
from puzzles.standings import ranking
from puzzles.standings.day_table import PAGE_SIZE
from puzzles.standings.ranking import is_shared


@dataclass(frozen=True)
class PointsRow:
    rank: int
    player: str
    # None for an anonymous player.
    player_id: int | None
    points: int
    days: int
    # False on a guest's own row, which shows what signing up now would bring.
    ranked: bool = True


@dataclass(frozen=True)
class PeriodTable:
    period: Period
    now: datetime

    @classmethod
    def containing(cls, span: Span, day: date | None, now: datetime) -> "PeriodTable":
        today = days.date_at(now)
        if day is not None and day > today:
            raise Missing(gettext("There are no standings for %(day)s yet.") % {"day": day})
        return cls(Period.containing(span, day or today), now)

    @cached_property
    def count(self) -> int:
        return self._players_above(0)

    def rank_of(self, points: int) -> int:
        return 1 + self._players_above(points)

    def players_level_with(self, *rows: PointsRow) -> list[int]:
        totals = [row.points for row in rows]
        tallies = Tally.objects.filter(table=self.period.key, value__in=totals)
        players = dict(tallies.values_list("value", "players"))
        return [players.get(total, 0) for total in totals]

    def is_joint(self, row: PointsRow) -> bool:
        (level,) = self.players_level_with(row)
        return is_shared(level, counts_the_asker=row.ranked)

    def rows(
        self, start: int = 0, limit: int = PAGE_SIZE, viewer: Player | None = None
    ) -> list[PointsRow]:
        order = ("-points", "player_id")
        in_order = PeriodTotal.objects.filter(period=self.period.key).order_by(*order)
        # The rows before the page are skipped in the index, with no look-up of their names.
        totals = list(
            PeriodTotal.objects.filter(pk__in=in_order.values("pk")[start : start + limit])
            .order_by(*order)
            .values_list("points", "days", *anonymity.LISTED_COLUMNS)
        )
        if not totals:
            return []
        points = [total[0] for total in totals]
        # Only the first total on a page can be shared with the page before.
        first_rank = self.rank_of(points[0]) if start else 1
        ranks = [first_rank if at == 1 else start + at for at in ranking.shared_ranks(points)]
        return [
            PointsRow(rank, *anonymity.listed(viewer, *player), total, played)
            for rank, (total, played, *player) in zip(ranks, totals, strict=True)
        ]

    def row_of(self, player: Player | None) -> PointsRow | None:
        if player is None:
            return None
        points, played = self._claimable(player) if player.is_guest else self._stored(player)
        if not played:
            return None
        rank = self.rank_of(points)
        return PointsRow(rank, str(player), player.pk, points, played, not player.is_guest)

    def _stored(self, player: Player) -> tuple[int, int]:
        totals = PeriodTotal.objects.filter(player=player, period=self.period.key)
        return totals.values_list("points", "days").first() or (0, 0)

    def _claimable(self, guest: Player) -> tuple[int, int]:
        points = claimable_points(guest, self.period, self.now).values()
        return self.period.total(points), len(points)

    def _players_above(self, points: int) -> int:
        tallies = Tally.objects.filter(table=self.period.key, value__gt=points)
        return int(tallies.aggregate(total=Sum("players", default=0))["total"])


def claimable_points(guest: Player, period: Period, now: datetime) -> dict[date, int]:
    """The points that a guest would get by signing up now. Closed days earn none."""
    first = max(period.first, days.oldest_open_date(now))
    solves = guest.attempts.filter(ranking.EARNS_A_RANK, daily__date__range=(first, period.last))
    return {
        day: scoring.points(par or 0, score)
        for day, par, score in solves.values_list("daily__date", "puzzle__par", "score")
    }
