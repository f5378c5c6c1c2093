"""Whether a league counts weekdays only. A change waits for the next season."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.db import transaction

from puzzles.leagues import memberships, seasons
from puzzles.models.league import League
from puzzles.players.models import Player


@dataclass(frozen=True)
class WeekdaysOnly:
    this_season: bool
    next_season: bool
    next_season_begins: date


def of(league: League, now: datetime) -> WeekdaysOnly:
    season = seasons.current(league, now)
    begins = season.following.first
    return WeekdaysOnly(
        league.is_weekdays_only(season.first), league.is_weekdays_only(begins), begins
    )


@transaction.atomic
def choose(owner: Player | None, league_id: UUID, now: datetime, *, weekdays_only: bool) -> None:
    league = memberships.locked_ownership(owner, league_id).league
    league.weekdays_only_from[of(league, now).next_season_begins.isoformat()] = weekdays_only
    league.save(update_fields=["weekdays_only_from"])
