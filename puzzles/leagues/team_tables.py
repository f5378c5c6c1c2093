"""How teams rank. A team's day is the mean of its best five members, so size buys little."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from puzzles.core.periods import Period
from puzzles.models.league import League, Membership
from puzzles.players.models import Player
from puzzles.standings import ranking

BEST_MEMBERS = 5
# A mean of up to five whole numbers is a whole number of sixtieths, so equal totals stay equal.
_PARTS = 60


@dataclass(frozen=True)
class Lineup:
    """A team as it was on a season's last day, or as it is so far."""

    id: int
    name: str
    players: list[Player]

    def __str__(self) -> str:
        return self.name

    def mean(self, points_by_player: Mapping[int, int]) -> int:
        """In sixtieths. An absent member scores 0. A team of under five divides by its size."""
        points = sorted(points_by_player.get(player.pk, 0) for player in self.players)
        best = points[-BEST_MEMBERS:]
        return sum(best) * _PARTS // (len(best) or 1)


@dataclass(frozen=True)
class TeamRow:
    team: Lineup
    rank: int | None
    # To two places, which tells any two different totals apart.
    points: float


def lineups(league: League, period: Period, members: Iterable[Membership]) -> list[Lineup]:
    teams = {pk: Lineup(pk, name, []) for pk, name in league.teams_on(period.last).items()}
    for member in members:
        if team := teams.get(member.team_on(period.last) or 0):
            team.players.append(member.player)
    return list(teams.values())


def names_by_player(teams: Iterable[Lineup]) -> dict[int, str]:
    return {player.pk: team.name for team in teams for player in team.players}


def ranked(
    teams: Sequence[Lineup],
    period: Period,
    days: Sequence[Mapping[int, int]],
    decider_points: Mapping[int, int] | None = None,
) -> list[TeamRow]:
    """`days` has each day's points by player. A team with no points has no rank."""
    merits = {
        team.id: (period.total(map(team.mean, days)), team.mean(decider_points or {}))
        for team in teams
    }
    ordered = sorted(teams, key=lambda team: merits[team.id], reverse=True)
    ranks = ranking.shared_ranks(merits[team.id] for team in ordered if merits[team.id][0])
    return [
        TeamRow(team, rank, round(merits[team.id][0] / _PARTS, 2))
        for team, rank in zip_longest(ordered, ranks)
    ]
