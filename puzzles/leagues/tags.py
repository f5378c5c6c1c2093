"""A season's grid, and the cards that leagues add to the daily's result."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.core import days
from puzzles.leagues import daily_ranks
from puzzles.leagues.chat import consent
from puzzles.leagues.tables import Result
from puzzles.models import Attempt
from puzzles.models.league import Membership

register = template.Library()

_POINTS_AT_PAR = 100
_EMPTY = SafeString('<td class="day"></td>')


@register.inclusion_tag("leagues/daily_ranks.html")
def league_places(attempt: Attempt) -> dict[str, Any]:
    player, daily, now = attempt.player, attempt.daily, timezone.now()
    if daily is None or player.is_guest:
        return {}
    cards = daily_ranks.after(player, daily, now)
    return {
        "places": cards,
        "is_today": daily.date == days.date_at(now),
        "has_more": bool(cards) and player.memberships.current().count() > len(cards),
    }


@register.inclusion_tag("leagues/chat_name.html")
def chat_name(membership: Membership) -> dict[str, Any]:
    return {"choice": consent.choice_of(membership)}


@register.simple_tag
def day_cells(results: Iterable[Result | None]) -> SafeString:
    """Left to the template, a grid's thousands of cells took most of the page's time."""
    cells = (_cell(result.points, result.counted) if result else _EMPTY for result in results)
    return SafeString("".join(cells))


@lru_cache(maxsize=2 * _POINTS_AT_PAR)
def _cell(points: int, counted: bool) -> SafeString:
    if not counted:
        figure = '<s>{}</s><span class="visually-hidden"> (not counted)</span>'
    else:
        figure = "<mark>{}</mark>" if points == _POINTS_AT_PAR else "{}"
    return format_html(f'<td class="day">{figure}</td>', points)
