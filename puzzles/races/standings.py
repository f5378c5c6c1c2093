"""A race's table, from one query."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from puzzles.core.prepared import prepared
from puzzles.models.races import Race, Racer
from puzzles.models.runs import Run
from puzzles.players.names import ANONYMOUS
from puzzles.standings.ranking import shared_ranks

_READ = ("race", "nickname", "is_ranked", "lane", "last_solve_at", "finished_at")
# Outside a league, a nickname must not give away an account that is anonymous.
_GIVES_AWAY = Q(player__stays_anonymous=True, nickname_key=F("player__name_key"))


class Standing(NamedTuple):
    # None before the start, and for whoever chose the boards by hand.
    rank: int | None
    racer: Racer


class Leaders(NamedTuple):
    # Those in first place. Nobody leads with no points.
    names: list[str]
    players: int


def of(race: Race, now: datetime, *more_fields: str) -> list[Standing]:
    """Best first. Those who share a place are in the order that they joined."""
    return _ranked(race, _rooms([race], more_fields)[race.pk], now)


def removed(race: Race) -> list[Racer]:
    """Those whom the host has removed, in the order that they joined."""
    return _rooms([race], are_removed=True)[race.pk]


def leaders(races: Sequence[Race], now: datetime) -> dict[int, Leaders]:
    """By each race's id."""
    rooms, found = _rooms(races), {}
    for race in races:
        table = _ranked(race, rooms[race.pk], now)
        first = [racer.nickname for rank, racer in table if rank == 1 and racer.points]
        found[race.pk] = Leaders(first, len(table))
    return found


def _rooms(
    races: Sequence[Race], more_fields: Sequence[str] = (), *, are_removed: bool = False
) -> dict[int, list[Racer]]:
    """Each race's racers. An anonymous player's nickname is replaced, so never save these."""
    rooms: dict[int, list[Racer]] = {race.pk: [] for race in races}
    among_friends = {race.pk for race in races if race.members_only}
    if len(races) == 1 and not (more_fields or are_removed):
        racers = _present_in(races[0].pk)
    else:
        racers = list(_racers(more_fields, are_removed).filter(race__in=list(rooms)))
    for racer in racers:
        if racer.race_id not in among_friends and racer.gives_away:  # type: ignore[attr-defined]
            racer.nickname = ANONYMOUS
        rooms[racer.race_id].append(racer)
    return rooms


def _racers(more_fields: Sequence[str], are_removed: bool) -> QuerySet[Racer]:
    racers = Racer.objects.filter(removed_at__isnull=not are_removed).order_by("pk")
    return racers.annotate(gives_away=_GIVES_AWAY).only(*_READ, *more_fields)


@prepared
def _present_in(race_id: int) -> QuerySet[Racer]:
    """A race's stream reads this for every update."""
    return _racers((), are_removed=False).filter(race=race_id)


def _ranked(race: Race, racers: list[Racer], now: datetime) -> list[Standing]:
    if race.state_at(now) == Run.State.WAITING:
        return [Standing(None, racer) for racer in racers]

    def merit(racer: Racer) -> tuple[int, float]:
        breaks_tie = racer.last_solve_at if race.is_live else None
        return -racer.points, breaks_tie.timestamp() if breaks_tie else 0

    racers = sorted(racers, key=merit)
    ranks = iter(shared_ranks(merit(racer) for racer in racers if racer.is_ranked))
    return [Standing(next(ranks) if racer.is_ranked else None, racer) for racer in racers]
