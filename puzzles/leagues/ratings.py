"""A league's members by their training rating."""

from dataclasses import dataclass
from datetime import datetime

from puzzles.leagues import memberships
from puzzles.models.league import League
from puzzles.players.models import Player
from puzzles.training import record


@dataclass(frozen=True)
class RatingRow:
    player: Player
    standing: record.Standing
    # None while the rating is provisional.
    rank: int | None


def table(league: League, now: datetime) -> list[RatingRow]:
    """Those who have a rating, with the provisional last."""
    players = {player.pk: player for player in memberships.unhidden_players(league)}
    standings = record.standings_of(players, now)
    ordered = sorted(standings.items(), key=lambda item: (item[1].provisional, -item[1].rating))
    rows, ranks = [], dict[int, int]()
    for place, (player_id, standing) in enumerate(ordered, start=1):
        rank = None if standing.provisional else ranks.setdefault(standing.rating, place)
        rows.append(RatingRow(players[player_id], standing, rank))
    return rows
