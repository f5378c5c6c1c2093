"""A leaderboard's rows, with the viewer's own above or beneath when it falls elsewhere.

Rows are written here and remembered: in a template, fifty took a third of the page's time.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django import template
from django.urls import is_valid_path, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.leaderboards.excerpts import AnyRow, Cut, Excerpt
from puzzles.standings.day_table import DayTable, Row
from puzzles.standings.period_table import PointsRow
from puzzles.standings.streak_table import StreakRow
from puzzles.web.ranks import rank_cell, with_ranks
from puzzles.web.tags import clock

register = template.Library()

_TEMPLATE = "leaderboards/rows.html"
_WAYS_BACK = {
    "league": "Back to the league",
    "league_day": "Back to the league",
    "profile": "Back to the profile",
}


class _Column(NamedTuple):
    heading: str
    # Takes the row, and whether it is the viewer's own.
    figure: Callable[[Any, bool], str]


def _solve_link(row: Row, is_own: bool) -> str:
    if row.attempt_id is None:
        return ""
    if is_own:
        return format_html('<a href="{}">Review</a>', reverse("attempt", args=[row.attempt_id]))
    address = reverse("watch", args=[row.attempt_id])
    return format_html('<a href="{}" aria-label="Watch {}">Watch</a>', address, row.player)


def _number(heading: str, field: str) -> _Column:
    return _Column(heading, lambda row, _: f"{getattr(row, field):,}")


_DAY = (_number("Moves", "score"), _Column("Time", lambda row, _: clock(row.elapsed_ms)))
_DAY_WITH_SOLVES = (*_DAY, _Column("Solve", _solve_link))
_POINTS = (_number("Days", "days"), _number("Points", "points"))
_STREAKS = (_number("Best", "best_streak"), _number("Streak", "streak"))


@register.inclusion_tag(_TEMPLATE)
def day_rows(
    rows: Sequence[Row], me: Row | None, may_watch: bool, cut: Cut | None = None
) -> dict[str, Any]:
    return _table(rows, me, _DAY_WITH_SOLVES if may_watch else _DAY, cut)


@register.inclusion_tag(_TEMPLATE)
def points_rows(
    rows: Sequence[PointsRow], me: PointsRow | None, cut: Cut | None = None
) -> dict[str, Any]:
    return _table(rows, me, _POINTS, cut)


@register.inclusion_tag(_TEMPLATE)
def streak_rows(
    rows: Sequence[StreakRow], me: StreakRow | None, cut: Cut | None = None
) -> dict[str, Any]:
    return _table(rows, me, _STREAKS, cut)


@register.inclusion_tag(_TEMPLATE)
def top_of_day(
    table: DayTable, rows: Sequence[Row], me: Row | None, may_watch: bool
) -> dict[str, Any]:
    return day_rows(rows, me, may_watch, Cut(0, *table.players_level_with(*rows[-1:])))


@register.simple_tag(takes_context=True)
def way_back_from_solve(context: template.Context, attempt: Any) -> str:
    """A link to the league or profile that the solve was opened from, or to its day's table."""
    path = context["request"].GET.get("back", "")
    label = _WAYS_BACK.get(getattr(is_valid_path(path), "view_name", ""))
    if label is None:
        path = reverse("leaderboard_day", args=[attempt.daily.date])
        label = "Back to the leaderboard"
    return format_html('<a href="{}">{}</a>', path, label)


def _table(
    rows: Sequence[AnyRow], me: AnyRow | None, columns: tuple[_Column, ...], cut: Cut | None
) -> dict[str, Any]:
    excerpt = Excerpt.of(rows, me, cut or Cut(rows[0].rank - 1 if rows else 0))
    shown = excerpt.rows
    first_rank, last_rank = (shown[0].rank, shown[-1].rank) if shown else (None, None)
    lines = (
        _line(row, cell, me is not None and row.player_id == me.player_id, columns)
        for row, cell in with_ranks(shown, last_rank if excerpt.tied_after else None)
    )

    def apart(own: AnyRow | None) -> str:
        return _line(own, rank_cell(own.rank), True, columns) if own else ""

    return {
        "columns": columns,
        "gap_columns": len(columns) + 1,
        "own_above": apart(excerpt.own_above),
        "tied_before": excerpt.tied_before,
        "first_rank": first_rank,
        "lines": SafeString("".join(lines)),
        "last_rank": last_rank,
        "tied_after": excerpt.tied_after,
        "gap_below": excerpt.tied_after or excerpt.own_below,
        "own_below": apart(excerpt.own_below),
    }


@lru_cache(maxsize=2048)
def _line(row: AnyRow, rank: str, is_own: bool, columns: tuple[_Column, ...]) -> str:
    """It depends on its arguments alone, so a remembered line is never stale."""
    name = row.player
    if row.player_id is None:
        name = format_html('<i class="muted">{}</i>', name)
    elif row.ranked:
        profile = reverse("profile", args=[row.player_id])
        name = format_html('<a href="{}"><bdi>{}</bdi></a>', profile, name)
    cells = '<td class="number">{}</td>' * len(columns)
    return format_html(
        '<tr{}>{}<th scope="row">{}{}</th>' + cells + "</tr>\n",
        SafeString(' class="me" id="me"') if is_own else "",
        rank,
        name,
        " (you)" if is_own else "",
        *(column.figure(row, is_own) for column in columns),
    )
