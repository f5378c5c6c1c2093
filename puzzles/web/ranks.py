"""The rank column of every table of people, styled by ranks.css.

Each row holds its rank, for screen readers. A tie shows it once, with a line through the rest.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import get_language, pgettext

PODIUM = 3


class Ranked(Protocol):
    @property
    def rank(self) -> int | None: ...


Row = TypeVar("Row", bound=Ranked)


def nth_place(rank: int | None) -> str:
    """Such as "3rd". Django's ordinals count things, and Japanese has another word for a place."""
    return _place_in(get_language(), rank) if rank else ""


@lru_cache(maxsize=1024)
def _place_in(language: str, rank: int) -> str:
    if language == settings.LANGUAGE_CODE:
        return str(ordinal(rank))
    first, other = pgettext("ordinal", "%(rank)sst"), pgettext("ordinal", "%(rank)sth")
    return (first if rank == 1 else other) % {"rank": rank}


def with_ranks(rows: Sequence[Row], cut_rank: int | None = None) -> list[tuple[Row, str]]:
    """Each row with its cell. The tie for `cut_rank` goes on beyond these rows."""
    ranks = [None, *(row.rank for row in rows), None]
    return [
        (row, rank_cell(rank, rank == above, rank in (below, cut_rank)))
        for row, above, rank, below in zip(rows, ranks, ranks[1:], ranks[2:], strict=False)
    ]


def rank_cell(rank: int | None, ties_above: bool = False, ties_below: bool = False) -> str:
    # Only a rank in the thousands is written differently in another language.
    figure = number_format(rank, force_grouping=True) if rank and rank > 999 else str(rank)
    return _cell(rank, figure, ties_above, ties_below)


@lru_cache(maxsize=1024)
def _cell(rank: int | None, figure: str, ties_above: bool, ties_below: bool) -> str:
    if rank is None:
        return format_html('<td class="rank"><b>{}</b></td>', "–")
    return format_html(
        '<td class="rank{}{}"{}><b>{}</b></td>',
        " ties-above" if ties_above else "",
        " ties-below" if ties_below else "",
        format_html(' data-rank="{}"', rank) if rank <= PODIUM else "",
        figure,
    )
