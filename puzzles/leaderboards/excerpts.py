"""A stretch of a table: the ties that its ends cut, and where the viewer's own row goes."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzles.standings.day_table import Row
from puzzles.standings.period_table import PointsRow
from puzzles.standings.streak_table import StreakRow

AnyRow = Row | PointsRow | StreakRow


@dataclass(frozen=True)
class Cut:
    # The number of rows before this excerpt.
    start: int = 0
    # How many in the whole table share this excerpt's last rank.
    last_tie: int = 0


@dataclass(frozen=True)
class Excerpt:
    rows: Sequence[AnyRow]
    # Those who share the first or last rank, and are out of sight.
    tied_before: int = 0
    tied_after: int = 0
    # The viewer's row, if it is not among the rows.
    own_above: AnyRow | None = None
    own_below: AnyRow | None = None

    @classmethod
    def of(cls, rows: Sequence[AnyRow], me: AnyRow | None, cut: Cut) -> "Excerpt":
        if not rows:
            return cls([me] if me else [])
        first, last = rows[0].rank, rows[-1].rank
        # A rank is one more than the number of rows before its tie.
        before = cut.start - (first - 1)
        after = max(0, last - 1 + cut.last_tie - cut.start - len(rows))
        if me is None or any(row.player_id == me.player_id for row in rows):
            return cls(rows, before, after)
        if not me.ranked:
            # A guest is in no count, so their row stands apart from every tie.
            above = me.rank <= first
            return cls(rows, before, after, me if above else None, None if above else me)
        if me.rank < first:
            return cls(rows, before, after, own_above=me)
        if me.rank == cut.start + len(rows) + 1:
            return cls([*rows, me], before)
        if me.rank > last:
            return cls(rows, before, after, own_below=me)
        # The viewer is in the tie that this page cuts, so their row is drawn as part of it.
        if me.rank == last and after:
            return cls([*rows, me], before, after - 1)
        return cls([me, *rows], max(0, before - 1), after)
