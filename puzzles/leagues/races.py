"""The races and challenges that a league's members have started for one another."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from puzzles.models.league import League
from puzzles.models.races import Race
from puzzles.models.runs import GRACE
from puzzles.races import standings

RACES_PER_PAGE = 20


@dataclass(frozen=True)
class LeagueRace:
    race: Race
    state: str
    players: int
    # Nicknames. Empty until the result is final, and if nobody scored.
    winners: list[str]


def all_of(league: League) -> QuerySet[Race]:
    """Newest first."""
    return league.races.select_related("host").order_by("-created_at", "-pk")


def still_open(league: League, now: datetime) -> QuerySet[Race]:
    return all_of(league).exclude(_over(now))


def past(league: League, now: datetime) -> QuerySet[Race]:
    return all_of(league).filter(_over(now)).order_by("-ends_at", "-pk")


def described(races: Iterable[Race], now: datetime) -> list[LeagueRace]:
    listed = list(races)
    leaders = standings.leaders(listed, now)
    return [
        LeagueRace(
            race,
            race.state_at(now),
            leaders[race.pk].players,
            leaders[race.pk].names if race.is_final(now) else [],
        )
        for race in listed
    ]


def _over(now: datetime) -> Q:
    """Those that are `Race.is_final`."""
    return Q(ended_at__isnull=False) | Q(ends_at__lt=now - GRACE)
