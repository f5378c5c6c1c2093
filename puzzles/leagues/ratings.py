"""A league's members by their training rating."""

from dataclasses import dataclass
from datetime import datetime

from puzzles.leagues import memberships
from puzzles.models.league import League
from puzzles.players.models import Player
from puzzles.standings.ranking import shared_ranks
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
    ranks = shared_ranks(standing.rating for _, standing in ordered)
    return [
        RatingRow(players[player_id], standing, None if standing.provisional else rank)
        for rank, (player_id, standing) in zip(ranks, ordered, strict=True)
    ]
