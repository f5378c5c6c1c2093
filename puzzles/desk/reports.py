"""How a daily went. It counts first attempts, guests' too, but none that moderation set aside."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from puzzles.core import days
from puzzles.desk.insights import difficulty
from puzzles.models import Attempt, Daily

MIN_PLAYERS_TO_JUDGE = 10


@dataclass(frozen=True)
class Report:
    starts: int
    solves: int
    at_par: int
    median_score: float | None
    median_ms: int | None
    first_presses: dict[int, int]
    # The mean of par ÷ score, where an attempt that needed a hint or was not solved counts as 0.
    efficiency: float | None

    @property
    def share_at_par(self) -> float | None:
        return self.at_par / self.solves if self.solves else None

    @property
    def observed_difficulty(self) -> str | None:
        if (efficiency := self.efficiency) is None:
            return None
        return difficulty.label_at(difficulty.level_of(efficiency))


def report_on(daily: Daily, now: datetime) -> Report:
    par = daily.puzzle.proven_par
    started = daily.attempts.firsts().filter(
        previewed=False, struck_at=None, player__is_hidden=False
    )
    solved = started.filter(state=Attempt.State.SOLVED)
    unaided = dict(solved.filter(assisted=False).values_list("score").annotate(Count("pk")))
    # Until the day closes, an unfinished attempt may yet be solved, so it is not judged.
    over = Q(score__gt=0) if days.has_closed(daily.date, now) else Q(ended_at__isnull=False)
    counts = started.aggregate(
        starts=Count("pk"),
        solves=Count("pk", filter=Q(state=Attempt.State.SOLVED)),
        judged=Count("pk", filter=over & Q(score__gt=0)),
    )
    earned = sum(players * par / score for score, players in unaided.items())
    median_ms = _median(solved, "elapsed_ms", counts["solves"])
    openings = started.filter(score__gt=0).values_list("presses__0").annotate(Count("pk"))
    return Report(
        starts=counts["starts"],
        solves=counts["solves"],
        at_par=unaided.get(par, 0),
        median_score=_median(solved, "score", counts["solves"]),
        median_ms=None if median_ms is None else round(median_ms),
        first_presses=dict(openings),
        efficiency=earned / counts["judged"] if counts["judged"] >= MIN_PLAYERS_TO_JUDGE else None,
    )


def _median(attempts: QuerySet[Attempt], field: str, count: int) -> float | None:
    ordered = attempts.order_by(field).values_list(field, flat=True)
    middle: list[int] = list(ordered[(count - 1) // 2 : count // 2 + 1]) if count else []
    return sum(middle) / len(middle) if middle else None
