"""A league's table for one day, and its grid of players by days for one season.

Which results count, and for how much, is the site's one ranking: `Attempt.ranked` and `points`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import zip_longest
from uuid import UUID

from puzzles.core import days
from puzzles.core.periods import Period
from puzzles.daily import schedule
from puzzles.leagues import seasons
from puzzles.leagues.totals import Counting
from puzzles.models import Attempt, Daily
from puzzles.models.league import League
from puzzles.players.models import Player
from puzzles.standings import ranking


class Status(StrEnum):
    """In the order that a day's table lists them."""

    RANKED = "ranked"
    ASSISTED = "assisted"
    UNRANKED = "unranked"
    GIVEN_UP = "given_up"
    PLAYING = "playing"
    NOT_PLAYED = "not_played"


@dataclass(frozen=True)
class DayRow:
    player: Player
    status: Status
    rank: int | None = None
    score: int | None = None
    elapsed_ms: int | None = None
    points: int = 0
    attempt_id: UUID | None = None


@dataclass(frozen=True)
class LeagueDay:
    daily: Daily
    rows: list[DayRow]
    # False on the weekend of a league that counts weekdays only, when nobody earns points.
    counts: bool = True


@dataclass(frozen=True)
class Result:
    score: int
    points: int
    # False for a day that is not among the best five of a week.
    counted: bool


@dataclass(frozen=True)
class SeasonRow:
    player: Player
    rank: int | None
    points: int
    results: list[Result | None]


@dataclass(frozen=True)
class SeasonDay:
    date: date
    # None for a date still to come, or one that had no puzzle.
    daily: Daily | None


@dataclass(frozen=True)
class SeasonTable:
    period: Period
    finished: bool
    days: list[SeasonDay]
    rows: list[SeasonRow]
    # Then Saturdays and Sundays are not among the days.
    weekdays_only: bool = False

    @property
    def winners(self) -> list[Player]:
        return [row.player for row in self.rows if self.finished and row.rank == 1]

    def is_joint(self, row: SeasonRow) -> bool:
        return sum(other.rank == row.rank for other in self.rows) > 1


def day_table(league: League, day: date | None, now: datetime) -> LeagueDay:
    players = seasons.roster(league, seasons.containing(league, day, now), now)
    daily = schedule.published_daily(day or days.date_at(now), now)
    firsts = Attempt.objects.firsts().filter(daily=daily, player__in=players)
    attempts = {attempt.player_id: attempt for attempt in firsts.defer("presses")}
    rows = [(player, attempts.get(player.pk)) for player in players]
    ranked = sorted(
        ((player, attempt) for player, attempt in rows if attempt and attempt.ranked),
        key=lambda pair: (pair[1].score, pair[1].elapsed_ms, pair[1].pk),
    )
    ranks = ranking.shared_ranks(attempt.score for _, attempt in ranked)
    counts = seasons.counts(league, daily.date)
    placed = [
        DayRow(
            player, Status.RANKED, rank, it.score, it.elapsed_ms, it.points if counts else 0, it.pk
        )
        for rank, (player, it) in zip(ranks, ranked, strict=True)
    ]
    is_open = not days.has_closed(daily.date, now)
    others = [
        DayRow(player, _why_unranked(attempt, is_open))
        for player, attempt in rows
        if not (attempt and attempt.ranked)
    ]
    others.sort(key=lambda row: list(Status).index(row.status))
    return LeagueDay(daily, placed + others, counts)


def season_table(league: League, day: date | None, now: datetime) -> SeasonTable:
    period = seasons.containing(league, day, now)
    players = seasons.roster(league, period, now)
    counting = Counting.of(league, period)
    steps = range((period.last - period.first).days + 1)
    dates = list(filter(counting.includes, (period.first + timedelta(step) for step in steps)))
    published = Daily.objects.published().filter(date__in=dates)
    dailies = {daily.date: daily for daily in published.select_related("puzzle")}
    results = Attempt.objects.filter(ranked=True, player__in=players, daily__in=dailies.values())
    played: defaultdict[int, dict[date, tuple[int, int]]] = defaultdict(dict)
    for player_id, on, score, points in results.values_list(
        "player", "daily__date", "score", "points"
    ):
        played[player_id][on] = score, points
    totals = {
        player.pk: period.total(points for _, points in played[player.pk].values())
        for player in players
    }
    players.sort(key=lambda player: -totals[player.pk])
    ranks = ranking.shared_ranks(totals[player.pk] for player in players if totals[player.pk])
    rows = [
        SeasonRow(
            player, rank, totals[player.pk], _results(dates, played[player.pk], totals[player.pk])
        )
        for player, rank in zip_longest(players, ranks)
    ]
    season_days = [SeasonDay(on, dailies.get(on)) for on in dates]
    finished = seasons.is_finished(period, now)
    return SeasonTable(period, finished, season_days, rows, counting.weekdays_only)


def _results(
    dates: Sequence[date], played: dict[date, tuple[int, int]], total: int
) -> list[Result | None]:
    """The days that count are the best ones, as far as they go to make up the total."""
    results = {}
    for day in sorted(played, key=lambda day: (-played[day][1], day)):
        score, points = played[day]
        results[day] = Result(score, points, counted=total > 0)
        total -= points
    return [results.get(day) for day in dates]


def _why_unranked(attempt: Attempt | None, is_open: bool) -> Status:
    if attempt is None:
        return Status.NOT_PLAYED
    if not attempt.has_ended:
        return Status.PLAYING if is_open else Status.UNRANKED
    if not attempt.is_solved:
        return Status.GIVEN_UP
    return Status.ASSISTED if attempt.assisted else Status.UNRANKED
