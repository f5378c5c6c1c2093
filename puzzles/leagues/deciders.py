"""The race that breaks a cup's ties."""

from dataclasses import dataclass, field
from datetime import datetime

from puzzles.models.league import League
from puzzles.races import standings


@dataclass(frozen=True)
class TieBreak:
    """By player, for those who scored in the race. With no result, every tie stands."""

    # More is better, and equal ranks are equal.
    merits: dict[int, int] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)

    def merit(self, player_id: int) -> int:
        return self.merits.get(player_id, 0)


def tie_break(league: League, now: datetime) -> TieBreak:
    race, found = league.decider, TieBreak()
    if race is None or not race.is_final(now):
        return found
    table = standings.of(race, now, "player")
    for rank, racer in table:
        if rank and racer.points and racer.player_id:
            found.merits[racer.player_id] = len(table) + 1 - rank
            found.points[racer.player_id] = racer.points
    return found
