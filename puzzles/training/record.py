"""A player's training so far: the rating over time, results by technique, and misses."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Exists, F, OuterRef, QuerySet

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models import Attempt
from puzzles.models.training import Encounter, PlayerRating
from puzzles.play.pars import THEMES
from puzzles.players.models import Player
from puzzles.training import ratings
from puzzles.training.summary import Summary

FEWEST_TO_JUDGE = 3


@dataclass(frozen=True)
class Standing:
    """A rating as it is shown."""

    rating: int
    deviation: int
    provisional: bool
    played: int

    @classmethod
    def of(cls, own: PlayerRating) -> "Standing":
        return cls(round(own.rating), round(own.deviation), ratings.is_provisional(own), own.played)


@dataclass
class TechniqueResults:
    technique: str
    label: str
    played: int = 0
    at_par: int = 0
    near: int = 0

    @property
    def share(self) -> float:
        """Of the outcomes that these boards could have given."""
        return (self.at_par + self.near / 2) / self.played if self.played else 0


@dataclass(frozen=True)
class Day:
    date: date
    played: int
    rating: int


def standing_of(player: Player | None, now: datetime) -> Standing:
    return Standing.of(ratings.rating_of(player, now))


def standings_of(players: Iterable[int], now: datetime) -> dict[int, Standing]:
    """By player id, for those who have a rating."""
    stored = PlayerRating.objects.filter(player__in=players)
    return {own.player_id: Standing.of(ratings.rested(own, now)) for own in stored}


def results_of(player: Player | None) -> QuerySet[Encounter]:
    """Oldest first: a player has one board open at a time, so ids are in the order of play."""
    if player is None:
        return Encounter.objects.none()
    return player.encounters.filter(outcome__isnull=False).order_by("pk")


def by_technique(summary: Summary) -> list[TechniqueResults]:
    return [
        TechniqueResults(name, theme.label, *summary.by_technique.get(name, ()))
        for name, theme in THEMES.items()
    ]


def weakest(results: Iterable[TechniqueResults]) -> TechniqueResults | None:
    judged = (each for each in results if each.played >= FEWEST_TO_JUDGE and each.share < 1)
    return min(judged, key=lambda each: each.share, default=None)


def by_day(summary: Summary) -> list[Day]:
    """The latest days' counts of boards and closing ratings, newest first."""
    newest_first = sorted(summary.by_day.items(), reverse=True)
    return [Day(date.fromisoformat(day), *figures) for day, figures in newest_first]


def change_this_week(newest_first: list[Day], now: datetime) -> int:
    monday = Period.containing(Span.WEEK, days.date_at(now)).first
    first = round(ratings.NEWCOMER.rating)
    before = next((day.rating for day in newest_first if day.date < monday), first)
    return newest_first[0].rating - before if newest_first else 0


def misses_of(player: Player | None) -> QuerySet[Encounter]:
    """Newest first. A miss is cleared by a retry at par with no help."""
    cleared = Attempt.objects.filter(
        player=player,
        puzzle=OuterRef("attempt__puzzle"),
        state=Attempt.State.SOLVED,
        score=F("puzzle__par"),
        assisted=False,
    )
    misses = results_of(player).filter(~Exists(cleared), outcome__lt=1)
    return misses.select_related("attempt__puzzle").reverse()
