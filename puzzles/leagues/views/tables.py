from datetime import date, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from puzzles.core import days
from puzzles.leagues import memberships, ratings, seasons, tables, weekdays
from puzzles.leagues.views.access import member_page, open_races, table_page, without_tables
from puzzles.leagues.views.cups import countdown_page, podium_page
from puzzles.leagues.views.export import season_csv, standings_text
from puzzles.models.league import Membership
from puzzles.play import disclosure
from puzzles.rush import bests
from puzzles.web.paging import page_of

LEADERS = 5
# A tie for the last place among the leaders is listed up to here, and counted beyond.
MOST_LEADERS = 10


@require_safe
@member_page
def league_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = membership.league, timezone.now()
    if not membership.sees_tables:
        return without_tables(request, membership, status=200)
    if league.is_upcoming(days.date_at(now)):
        return countdown_page(request, membership, now)
    if league.is_over(days.date_at(now)):
        return podium_page(request, membership, now)
    context = _day_context(membership, None, now)
    season = tables.season_table(league, None, now)
    top = [row for row in season.rows if row.rank and row.rank <= LEADERS]
    listed = top[:MOST_LEADERS]
    own = [
        row for row in season.rows[len(listed) :] if row.rank and row.player == membership.player
    ]
    unlisted = [row for row in top[MOST_LEADERS:] if row not in own]
    context |= {
        "season": season,
        "standings_text": standings_text(request, league, season),
        "weekdays_only": weekdays.of(league, now),
        **open_races(league, now),
        "leaders": listed + own,
        "tied_unlisted": unlisted,
        "cut_rank": unlisted[0].rank if unlisted else None,
        "own_apart": next((row for row in own if (row.rank or 0) > len(listed) + 1), None),
        "joint_rank": next((row.rank for row in own if season.is_joint(row)), None),
        "guest_days": seasons.unranked_guest_solves(membership.player, league, now),
        "outcomes": tables.outcomes(league, seasons.finished(league, now)[:1], now),
        "invitation": request.build_absolute_uri(league.get_invitation_url()),
        "next_at": days.next_puzzle_at(now),
    }
    return render(request, "leagues/today.html", context)


@require_safe
@table_page
def day_page(request: HttpRequest, membership: Membership, day: date) -> HttpResponse:
    return render(request, "leagues/day.html", _day_context(membership, day, timezone.now()))


@require_safe
@table_page
def season_page(
    request: HttpRequest, membership: Membership, day: date | None = None
) -> HttpResponse:
    league, now = membership.league, timezone.now()
    table = tables.season_table(league, day, now)
    context = {
        "league": league,
        "membership": membership,
        "season": table,
        "standings_text": standings_text(request, league, table),
        "unlinked": memberships.anonymous_leavers(league),
        "today": days.date_at(now),
        "has_previous": table.period > seasons.first(league),
        "has_following": table.period < seasons.current(league, now),
    }
    return render(request, "leagues/season.html", context)


@require_safe
@table_page
def season_file(request: HttpRequest, membership: Membership, day: date) -> HttpResponse:
    league = membership.league
    return season_csv(league, tables.season_table(league, day, timezone.now()))


@require_safe
@table_page
def winners_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = membership.league, timezone.now()
    page = page_of(request, seasons.finished(league, now), seasons.SEASONS_PER_PAGE)
    context = {
        "league": league,
        "membership": membership,
        "page": page,
        "outcomes": tables.outcomes(league, list(page), now),
        "first_season": seasons.first(league),
    }
    return render(request, "leagues/winners.html", context)


@require_safe
@table_page
def training_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = membership.league, timezone.now()
    players = memberships.unhidden_players(league)
    context = {
        "league": league,
        "membership": membership,
        "viewer": membership.player,
        "unlinked": (),
        "rows": ratings.table(league, now),
        "rush_week": bests.week_table(players, days.date_at(now)),
    }
    return render(request, "leagues/training.html", context)


def _day_context(membership: Membership, day: date | None, now: datetime) -> dict[str, Any]:
    table = tables.day_table(membership.league, day, now)
    return {
        "league": membership.league,
        "membership": membership,
        "table": table,
        "unlinked": memberships.anonymous_leavers(membership.league),
        "tab": "today" if table.daily.date == days.date_at(now) else "day",
        "may_watch": disclosure.may_see_answers(membership.player, table.daily, now),
    }
