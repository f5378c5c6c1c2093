"""A leaderboard's rows, with the viewer's own above or beneath when it falls elsewhere.

Rows are written here and remembered: in a template, fifty took a third of the page's time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django import template
from django.urls import is_valid_path, reverse
from django.utils.formats import number_format
from django.utils.functional import Promise
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, gettext_lazy, pgettext_lazy

from puzzles.leaderboards.excerpts import AnyRow, Cut, Excerpt
from puzzles.standings.day_table import DayTable, Row
from puzzles.standings.period_table import PointsRow
from puzzles.standings.streak_table import StreakRow
from puzzles.web.ranks import rank_cell, with_ranks
from puzzles.web.tags import clock

register = template.Library()

_TEMPLATE = "leaderboards/rows.html"
_WAYS_BACK = {
    "league": gettext_lazy("Back to the league"),
    "league_day": gettext_lazy("Back to the league"),
    "profile": gettext_lazy("Back to the profile"),
}


# Hashed by identity, so that a look-up in `_line` translates no heading.
@dataclass(frozen=True, eq=False)
class _Column:
    heading: Promise
    # Takes the row, and whether it is the viewer's own.
    figure: Callable[[Any, bool], str]


def _solve_link(row: Row, is_own: bool) -> str:
    if row.attempt_id is None:
        return ""
    if is_own:
        address = reverse("attempt", args=[row.attempt_id])
        return format_html('<a href="{}">{}</a>', address, gettext("Review"))
    address = reverse("watch", args=[row.attempt_id])
    # Translators: A link to the replay of this player’s solve.
    label = gettext("Watch %(name)s") % {"name": row.player}
    return format_html('<a href="{}" aria-label="{}">{}</a>', address, label, gettext("Watch"))


def _number(heading: Promise, field: str) -> _Column:
    return _Column(heading, lambda row, _: number_format(getattr(row, field), force_grouping=True))


_DAY = (
    _number(gettext_lazy("Moves"), "score"),
    _Column(gettext_lazy("Time"), lambda row, _: clock(row.elapsed_ms)),
)
_DAY_WITH_SOLVES = (
    *_DAY,
    _Column(pgettext_lazy("column of links to replays", "Solve"), _solve_link),
)
_POINTS = (_number(gettext_lazy("Days"), "days"), _number(gettext_lazy("Points"), "points"))
_STREAKS = (_number(gettext_lazy("Best"), "best_streak"), _number(gettext_lazy("Streak"), "streak"))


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
        label = gettext_lazy("Back to the leaderboard")
    return format_html('<a href="{}">{}</a>', path, label)


def _table(
    rows: Sequence[AnyRow], me: AnyRow | None, columns: tuple[_Column, ...], cut: Cut | None
) -> dict[str, Any]:
    excerpt = Excerpt.of(rows, me, cut or Cut(rows[0].rank - 1 if rows else 0))
    shown, language = excerpt.rows, get_language()
    first_rank, last_rank = (shown[0].rank, shown[-1].rank) if shown else (None, None)
    lines = (
        _line(row, cell, me is not None and row.player_id == me.player_id, columns, language)
        for row, cell in with_ranks(shown, last_rank if excerpt.tied_after else None)
    )

    def apart(own: AnyRow | None) -> str:
        return _line(own, rank_cell(own.rank), True, columns, language) if own else ""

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
def _line(row: AnyRow, rank: str, is_own: bool, columns: tuple[_Column, ...], language: str) -> str:
    """`language` is the active one. It is an argument so that each has its own cached line."""
    name: str = escape(row.player)
    if row.player_id is None:
        name = format_html('<i class="muted">{}</i>', name)
    elif row.ranked:
        profile = reverse("profile", args=[row.player_id])
        name = format_html('<a href="{}"><bdi>{}</bdi></a>', profile, name)
    if is_own:
        name = SafeString(escape(gettext("%(name)s (you)")) % {"name": name})
    cells = '<td class="number">{}</td>' * len(columns)
    return format_html(
        '<tr{}>{}<th scope="row">{}</th>' + cells + "</tr>\n",
        SafeString(' class="me" id="me"') if is_own else "",
        rank,
        name,
        *(column.figure(row, is_own) for column in columns),
    )
