"""A race's table, from one query."""

from datetime import datetime
from typing import NamedTuple

from puzzles.core import anonymity
from puzzles.models.races import Race, Racer
from puzzles.models.runs import Run

_SHOWN = ("race", "nickname", "is_ranked", "lane", "last_solve_at", "finished_at")


class Standing(NamedTuple):
    # None before the start, and for whoever chose the boards by hand.
    rank: int | None
    racer: Racer


def racers_of(race: Race, *more_fields: str) -> list[Racer]:
    """In the order that they joined, under the nicknames that may be shown. Never save them."""
    fields = (*_SHOWN, *more_fields, "player__stays_anonymous", "player__name_key")
    racers = list(race.racers.present().select_related("player").only(*fields).order_by("pk"))
    if not race.members_only:
        for racer in racers:
            if racer.player:
                racer.nickname = anonymity.public_nickname(racer.nickname, racer.player)
    return racers


def of(race: Race, now: datetime, *more_fields: str) -> list[Standing]:
    """Best first. Those who share a place are in the order that they joined."""
    racers = racers_of(race, *more_fields)
    if race.state_at(now) == Run.State.WAITING:
        return [Standing(None, racer) for racer in racers]

    def merit(racer: Racer) -> tuple[int, float]:
        breaks_tie = racer.last_solve_at if race.is_live else None
        return -racer.points, breaks_tie.timestamp() if breaks_tie else 0

    racers.sort(key=merit)
    ranks: dict[tuple[int, float], int] = {}
    for place, racer in enumerate((racer for racer in racers if racer.is_ranked), 1):
        ranks.setdefault(merit(racer), place)
    return [Standing(ranks[merit(racer)] if racer.is_ranked else None, racer) for racer in racers]
