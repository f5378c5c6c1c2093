"""Best scores. A Rush belongs to the day on which it began."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Max, Q

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.rush.run_rules import RULES
from puzzles.rush.starting import rushes_of
from puzzles.standings.ranking import shared_ranks


@dataclass(frozen=True)
class Bests:
    """None where no Rush was played."""

    today: int | None
    week: int | None
    ever: int | None


@dataclass(frozen=True)
class WeekRow:
    rank: int
    player: Player
    best: int


def of(player: Player | None, now: datetime) -> Bests:
    today = days.date_at(now)
    return Bests(
        **rushes_of(player).aggregate(
            today=Max("score", filter=days.during("starts_at", today, today)),
            week=Max("score", filter=_in_week_of(today)),
            ever=Max("score"),
        )
    )


def is_record(run: Run) -> bool:
    """It beat every earlier Rush of its player's, and there was one to beat."""
    earlier = rushes_of(run.player).filter(starts_at__lt=run.starts_at)
    best = earlier.aggregate(best=Max("score"))["best"]
    return best is not None and run.score > best


def week_table(players: Iterable[Player], day: date) -> list[WeekRow]:
    """Those who cleared a board in the week of `day`, best first. Ties share a rank."""
    by_id = {player.pk: player for player in players}
    runs = Run.objects.filter(_in_week_of(day), player__in=by_id, kind=RULES.kind, score__gt=0)
    bests = runs.values_list("player").annotate(best=Max("score")).order_by("-best", "player")
    ranks = shared_ranks(best for _, best in bests)
    return [
        WeekRow(rank, by_id[player_id], best)
        for rank, (player_id, best) in zip(ranks, bests, strict=True)
    ]


def _in_week_of(day: date) -> Q:
    week = Period.containing(Span.WEEK, day)
    return days.during("starts_at", week.first, week.last)
