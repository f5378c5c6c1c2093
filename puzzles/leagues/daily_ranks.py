"""Where a player stands in their leagues after a daily, and who else has played it."""

from dataclasses import dataclass
from datetime import date, datetime

from puzzles.core import class_names
from puzzles.leagues import seasons
from puzzles.leagues.totals import Counting
from puzzles.models import Attempt, Daily
from puzzles.players.models import Player

MOST_LEAGUES = 5
MOST_NAMES = 6


@dataclass(frozen=True)
class DailyRank:
    summary: seasons.LeagueSummary
    # False on the weekend of a league that counts weekdays only.
    day_counts: bool
    # This day's result has taken the player past someone.
    has_risen: bool
    # The members who have finished the daily, the player included.
    played: int
    # The first few of the others, and how many more there are.
    names: list[str]
    unnamed: int


def after(player: Player, daily: Daily, now: datetime) -> list[DailyRank]:
    """In the player's first few leagues, if the daily is of their current season."""
    summaries = [
        summary
        for summary in seasons.summaries(player, now, limit=MOST_LEAGUES)
        if _is_in_season(daily.date, summary, now) and _has_a_rank_to_see(summary)
    ]
    if not summaries:
        return []
    fellows = {pk for summary in summaries for pk in summary.points_by_member}
    ended = Attempt.objects.firsts().filter(daily=daily, player__in=fellows, ended_at__isnull=False)
    finishers = dict(ended.order_by("ended_at").values_list("player", "player__username"))
    since = min(seasons.current(each.membership.league, now).first for each in summaries)
    others = player.attempts.filter(ranked=True, daily__date__gte=since).exclude(daily=daily)
    other_days = dict(others.values_list("daily__date", "points"))

    ranks = []
    for summary in summaries:
        league, members = summary.membership.league, summary.points_by_member
        counting = Counting.of(league, seasons.current(league, now))
        before = counting.period.total(
            points for day, points in other_days.items() if counting.includes(day)
        )
        rivals = [points for pk, points in members.items() if pk != player.pk]
        pupils = class_names.names_in(league) if league.is_class else {}
        names = [
            pupils.get(pk, name)
            for pk, name in finishers.items()
            if pk in members and pk != player.pk
        ]
        ranks.append(
            DailyRank(
                summary,
                day_counts=counting.includes(daily.date),
                has_risen=any(0 < before < points <= summary.points for points in rivals),
                played=len(names) + (player.pk in finishers),
                names=names[:MOST_NAMES],
                unnamed=len(names[MOST_NAMES:]),
            )
        )
    return ranks


def _is_in_season(day: date, summary: seasons.LeagueSummary, now: datetime) -> bool:
    period = seasons.current(summary.membership.league, now)
    return period.first <= day <= period.last


def _has_a_rank_to_see(summary: seasons.LeagueSummary) -> bool:
    return summary.membership.competes and summary.membership.sees_tables
