"""A league's table for one day, and its grid of players by days for one season.

Which results count, and for how much, is the site's one ranking: `Attempt.ranked` and `points`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import zip_longest
from uuid import UUID

from puzzles.core import days
from puzzles.core.periods import Period
from puzzles.daily import schedule
from puzzles.leagues import deciders, seasons, team_tables
from puzzles.leagues.team_tables import Lineup, TeamRow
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
    team: str | None = None


@dataclass(frozen=True)
class LeagueDay:
    daily: Daily
    rows: list[DayRow]
    # False outside a cup's days, and on a weekend if only weekdays count. Nobody earns points.
    counts: bool = True
    teams: list[TeamRow] = field(default_factory=list)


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
    team: str | None = None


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
    teams: list[TeamRow] = field(default_factory=list)

    @property
    def winners(self) -> list[Player]:
        return [row.player for row in self.rows if self.finished and row.rank == 1]

    @property
    def winning_teams(self) -> list[Lineup]:
        return [row.team for row in self.teams if self.finished and row.rank == 1]

    def is_joint(self, row: SeasonRow) -> bool:
        return sum(other.rank == row.rank for other in self.rows) > 1


def day_table(league: League, day: date | None, now: datetime) -> LeagueDay:
    period = seasons.containing(league, day, now)
    players, teams = _entrants(league, period, now)
    team_of = team_tables.names_by_player(teams)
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
            player,
            Status.RANKED,
            rank,
            it.score,
            it.elapsed_ms,
            it.points if counts else 0,
            it.pk,
            team_of.get(player.pk),
        )
        for rank, (player, it) in zip(ranks, ranked, strict=True)
    ]
    is_open = not days.has_closed(daily.date, now)
    others = [
        DayRow(player, _why_unranked(attempt, is_open), team=team_of.get(player.pk))
        for player, attempt in rows
        if not (attempt and attempt.ranked)
    ]
    others.sort(key=lambda row: list(Status).index(row.status))
    points = {row.player.pk: row.points for row in placed}
    return LeagueDay(daily, placed + others, counts, team_tables.ranked(teams, period, [points]))


def season_table(league: League, day: date | None, now: datetime) -> SeasonTable:
    period = seasons.containing(league, day, now)
    players, teams = _entrants(league, period, now)
    counting = Counting.of(league, period)
    steps = range((period.last - period.first).days + 1)
    dates = list(filter(counting.includes, (period.first + timedelta(step) for step in steps)))
    published = Daily.objects.published().filter(date__in=dates)
    dailies = {daily.date: daily for daily in published.select_related("puzzle")}
    results = Attempt.objects.filter(ranked=True, player__in=players, daily__in=dailies.values())
    played: defaultdict[int, dict[date, tuple[int, int]]] = defaultdict(dict)
    points_by_day: dict[date, dict[int, int]] = {on: {} for on in dailies}
    for player_id, on, score, points in results.values_list(
        "player", "daily__date", "score", "points"
    ):
        played[player_id][on] = score, points
        points_by_day[on][player_id] = points
    totals = {
        player.pk: period.total(points for _, points in played[player.pk].values())
        for player in players
    }
    tie_break, team_of = deciders.tie_break(league, now), team_tables.names_by_player(teams)
    merits = {pk: (total, tie_break.merit(pk) if total else 0) for pk, total in totals.items()}
    players.sort(key=lambda player: merits[player.pk], reverse=True)
    ranks = ranking.shared_ranks(merits[player.pk] for player in players if totals[player.pk])
    rows = [
        SeasonRow(
            player,
            rank,
            totals[player.pk],
            _results(dates, played[player.pk], totals[player.pk]),
            team_of.get(player.pk),
        )
        for player, rank in zip_longest(players, ranks)
    ]
    return SeasonTable(
        period,
        seasons.is_finished(period, now),
        [SeasonDay(on, dailies.get(on)) for on in dates],
        rows,
        counting.weekdays_only,
        team_tables.ranked(teams, period, list(points_by_day.values()), tie_break.points),
    )


def outcomes(
    league: League, periods: Sequence[Period], now: datetime
) -> list[seasons.SeasonOutcome]:
    """The winners of finished seasons, teams included."""
    teams = list(league.teams.all())
    return [
        replace(each, winning_teams=season_table(league, each.period.first, now).winning_teams)
        if any(team.name_on(each.period.last) for team in teams)
        else each
        for each in seasons.outcomes(league, periods, now)
    ]


def _entrants(league: League, period: Period, now: datetime) -> tuple[list[Player], list[Lineup]]:
    members = seasons.roster(league, period, now)
    return [member.player for member in members], team_tables.lineups(league, period, members)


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
