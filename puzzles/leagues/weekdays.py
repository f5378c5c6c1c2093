"""Whether a league counts weekdays only. A change waits for the next season."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from puzzles.core.errors import Conflict
from puzzles.leagues import memberships, seasons
from puzzles.models.league import League
from puzzles.players.models import Player


@dataclass(frozen=True)
class WeekdaysOnly:
    this_season: bool
    next_season: bool
    # None for a cup.
    next_season_begins: date | None


def of(league: League, now: datetime) -> WeekdaysOnly:
    season = seasons.current(league, now)
    if league.is_cup:
        only = league.is_weekdays_only(season.first)
        return WeekdaysOnly(only, only, None)
    begins = season.following.first
    return WeekdaysOnly(
        league.is_weekdays_only(season.first), league.is_weekdays_only(begins), begins
    )


@transaction.atomic
def choose(owner: Player | None, league_id: UUID, now: datetime, *, weekdays_only: bool) -> None:
    league = memberships.locked_ownership(owner, league_id).league
    begins = of(league, now).next_season_begins
    if begins is None:
        raise Conflict("is_cup", _("A cup has no next season. Its days are set with its dates."))
    league.weekdays_only_from[begins.isoformat()] = weekdays_only
    league.save(update_fields=["weekdays_only_from"])
