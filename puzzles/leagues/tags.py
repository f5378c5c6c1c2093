"""A season's grid. Left to the template, its thousands of cells took most of the page's time."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.leagues.tables import Result

register = template.Library()

_POINTS_AT_PAR = 100
_EMPTY = SafeString('<td class="day"></td>')


@register.simple_tag
def day_cells(results: Iterable[Result | None]) -> SafeString:
    cells = (_cell(result.points, result.counted) if result else _EMPTY for result in results)
    return SafeString("".join(cells))


@lru_cache(maxsize=2 * _POINTS_AT_PAR)
def _cell(points: int, counted: bool) -> SafeString:
    if not counted:
        figure = '<s>{}</s><span class="visually-hidden"> (not counted)</span>'
    else:
        figure = "<mark>{}</mark>" if points == _POINTS_AT_PAR else "{}"
    return format_html(f'<td class="day">{figure}</td>', points)
