"""A player's training so far: the rating over time, results by technique, and misses."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, F, Q, QuerySet

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models import Attempt
from puzzles.models.training import Encounter, PlayerRating
from puzzles.players.models import Player
from puzzles.training import ratings
from puzzles.training.levels import THEMES
from solver.coach import SYMMETRY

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


def by_technique(player: Player | None) -> list[TechniqueResults]:
    """A symmetric board counts under its technique and under symmetry."""
    results = {name: TechniqueResults(name, theme.label) for name, theme in THEMES.items()}
    groups = (
        results_of(player)
        .order_by()
        .values_list("board__technique", "board__symmetric")
        .annotate(
            played=Count("pk"),
            at_par=Count("pk", filter=Q(outcome=1)),
            near=Count("pk", filter=Q(outcome=0.5)),
        )
    )
    for technique, symmetric, played, at_par, near in groups:
        for name in (technique, SYMMETRY.name) if symmetric else (technique,):
            results[name].played += played
            results[name].at_par += at_par
            results[name].near += near
    return list(results.values())


def weakest(results: Iterable[TechniqueResults]) -> TechniqueResults | None:
    judged = (each for each in results if each.played >= FEWEST_TO_JUDGE and each.share < 1)
    return min(judged, key=lambda each: each.share, default=None)


def history_of(player: Player | None) -> list[tuple[datetime, float]]:
    """When each result came, and the rating after it."""
    return list(results_of(player).values_list("rated_at", "rating_after"))  # type: ignore[arg-type]


def by_day(history: Iterable[tuple[datetime, float]]) -> list[Day]:
    """Each day's count of boards and closing rating, newest first."""
    closed: dict[date, Day] = {}
    for moment, rating in history:
        day = days.date_at(moment)
        closed[day] = Day(day, closed[day].played + 1 if day in closed else 1, round(rating))
    return list(reversed(closed.values()))


def change_this_week(newest_first: list[Day], now: datetime) -> int:
    monday = Period.containing(Span.WEEK, days.date_at(now)).first
    first = round(ratings.NEWCOMER.rating)
    before = next((day.rating for day in newest_first if day.date < monday), first)
    return newest_first[0].rating - before if newest_first else 0


def misses_of(player: Player | None) -> QuerySet[Encounter]:
    """Newest first. A miss is cleared by a retry at par with no help."""
    cleared = Attempt.objects.filter(
        player=player,
        state=Attempt.State.SOLVED,
        score=F("puzzle__par"),
        assisted=False,
    ).values("puzzle")
    misses = results_of(player).filter(outcome__lt=1).exclude(attempt__puzzle__in=cleared)
    return misses.select_related("attempt__puzzle").reverse()
