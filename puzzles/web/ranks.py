"""The rank column of every table of people, styled by ranks.css.

Each row holds its rank, for screen readers. A tie shows it once, with a line through the rest.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from django.utils.html import format_html

PODIUM = 3


class Ranked(Protocol):
    @property
    def rank(self) -> int | None: ...


Row = TypeVar("Row", bound=Ranked)


def with_ranks(rows: Sequence[Row], cut_rank: int | None = None) -> list[tuple[Row, str]]:
    """Each row with its cell. The tie for `cut_rank` goes on beyond these rows."""
    ranks = [None, *(row.rank for row in rows), None]
    return [
        (row, rank_cell(rank, rank == above, rank in (below, cut_rank)))
        for row, above, rank, below in zip(rows, ranks, ranks[1:], ranks[2:], strict=False)
    ]


@lru_cache(maxsize=1024)
def rank_cell(rank: int | None, ties_above: bool = False, ties_below: bool = False) -> str:
    if rank is None:
        return format_html('<td class="rank"><b>{}</b></td>', "–")
    return format_html(
        '<td class="rank{}{}"{}><b>{}</b></td>',
        " ties-above" if ties_above else "",
        " ties-below" if ties_below else "",
        format_html(' data-rank="{}"', rank) if rank <= PODIUM else "",
        f"{rank:,}",
    )
