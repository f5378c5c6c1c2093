"""Parts of a league's pages, and the cards that leagues add to the daily's result."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from puzzles.boards.scoring import POINTS_AT_PAR
from puzzles.core import days
from puzzles.leagues import approvals, daily_ranks, memberships, wording
from puzzles.leagues.chat import consent
from puzzles.leagues.tables import Result
from puzzles.models import Attempt
from puzzles.models.league import League, Membership
from puzzles.web import links

register = template.Library()
register.filter(links.is_local)
register.filter(wording.name_list)
register.filter(wording.points_in_words)
register.filter(wording.figure)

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


@register.inclusion_tag("leagues/to_do.html")
def league_to_do(membership: Membership) -> dict[str, Any]:
    """What waits for this member: requests to answer, and a team to pick."""
    league, now = membership.league, timezone.now()
    waiting = approvals.requests_to(league, now).filter(is_declined=False)
    teams = league.teams_on() if league.members_pick_teams and membership.competes else {}
    return {
        "league": league,
        "waiting": waiting.count() if membership.is_owner else 0,
        "needs_team": bool(teams) and membership.team_on() not in teams,
    }


@register.inclusion_tag("leagues/fate.html")
def league_fate(owner: Membership) -> dict[str, Any]:
    """What deleting this owner's account would do to their league."""
    return {
        "league": owner.league,
        "is_shared": memberships.co_owners(owner).exists(),
        "heir": memberships.heir_of(owner.league),
        "loses_webhook": memberships.webhook_of(owner).exists(),
    }


@register.filter
def is_over(league: League) -> bool:
    return league.is_over(days.date_at(timezone.now()))


@register.filter
def is_upcoming(league: League) -> bool:
    return league.is_upcoming(days.date_at(timezone.now()))


@register.simple_tag
def qr_code(link: str) -> SafeString:
    """Dark on white in either theme, as cameras expect."""
    return SafeString(segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True))


@register.simple_tag
def day_cells(results: Iterable[Result | None]) -> SafeString:
    """Left to the template, a grid's thousands of cells took most of the page's time."""
    language = get_language()
    cells = (_cell(one.points, one.counted, language) if one else _EMPTY for one in results)
    return SafeString("".join(cells))


@lru_cache(maxsize=2 * POINTS_AT_PAR * len(settings.LANGUAGES))
def _cell(points: int, counted: bool, _language: str) -> SafeString:
    """The language is only part of the cache's key."""
    if not counted:
        # Translators: read out after a day's points that are left out of the total.
        note = gettext("(not counted)")
        struck = '<td class="day"><s>{}</s><span class="visually-hidden"> {}</span></td>'
        return format_html(struck, points, note)
    figure = "<mark>{}</mark>" if points == POINTS_AT_PAR else "{}"
    return format_html(f'<td class="day">{figure}</td>', points)
