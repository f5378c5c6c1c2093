"""A leaderboard's rows, with the viewer's own pinned beneath when it falls elsewhere.

Rows are written here and remembered: in a template, fifty took a third of the page's time.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django import template
from django.urls import is_valid_path, reverse
from django.utils.html import format_html

from puzzles.standings.day_table import DayTable, Row
from puzzles.standings.period_table import PointsRow
from puzzles.standings.streak_table import StreakRow
from puzzles.web.tags import clock

register = template.Library()

_AnyRow = Row | PointsRow | StreakRow
_TEMPLATE = "standings/rows.html"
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
def day_rows(rows: Sequence[Row], me: Row | None, may_watch: bool) -> dict[str, Any]:
    return _table(rows, me, _DAY_WITH_SOLVES if may_watch else _DAY)


@register.inclusion_tag(_TEMPLATE)
def points_rows(rows: Sequence[PointsRow], me: PointsRow | None) -> dict[str, Any]:
    return _table(rows, me, _POINTS)


@register.inclusion_tag(_TEMPLATE)
def streak_rows(rows: Sequence[StreakRow], me: StreakRow | None) -> dict[str, Any]:
    return _table(rows, me, _STREAKS)


@register.inclusion_tag("partials/cut_tie.html")
def cut_tie(table: DayTable, rows: Sequence[Row]) -> dict[str, int]:
    """For the top of a table: how many who share its last rank are not among the rows."""
    if not rows:
        return {}
    last = rows[-1]
    listed = sum(row.score == last.score for row in rows)
    return {"count": max(0, table.players_by_score.get(last.score, 0) - listed), "rank": last.rank}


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
    rows: Sequence[_AnyRow], me: _AnyRow | None, columns: tuple[_Column, ...]
) -> dict[str, Any]:
    marked = [(row, "me" if me and row.player_id == me.player_id else "") for row in rows]
    if me and not any(marks for _, marks in marked):
        marked.append((me, "me pinned"))
    return {"columns": columns, "lines": [_line(row, marks, columns) for row, marks in marked]}


@lru_cache(maxsize=2048)
def _line(row: _AnyRow, marks: str, columns: tuple[_Column, ...]) -> str:
    """It depends on its arguments alone, so a remembered line is never stale."""
    name = row.player
    if row.player_id is None:
        name = format_html('<i class="muted">{}</i>', name)
    elif row.ranked:
        profile = reverse("profile", args=[row.player_id])
        name = format_html('<a href="{}"><bdi>{}</bdi></a>', profile, name)
    cells = '<td class="number">{}</td>' * len(columns)
    return format_html(
        '<tr{}><td class="rank">{}</td><th scope="row">{}{}</th>' + cells + "</tr>\n",
        marks and format_html(' class="{}"', marks),
        f"{row.rank:,}",
        name,
        marks and " (you)",
        *(column.figure(row, bool(marks)) for column in columns),
    )
