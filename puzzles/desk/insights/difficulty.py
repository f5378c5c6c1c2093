"""Predicted difficulty against observed, by technique: on dailies, and on training boards."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from math import ceil
from statistics import fmean

from puzzles.models import Daily
from puzzles.models.insights import DayTotal, TrainingTotal
from puzzles.models.training import PoolBoard
from puzzles.training.levels import starting_rating
from puzzles.training.pool import FIRST_DEVIATION
from solver.coach import TECHNIQUES
from solver.difficulty import LABELS

# Each label covers this much of the mean of par ÷ score. A convention, not a measurement.
LABEL_WIDTH = 0.2
LEAST_TRIES, LEAST_DAILIES = 30, 3
LEAST_EVIDENCE = 4
# Smaller gaps are called agreement: half a label, and about half a doubling of effort.
DAILY_TOLERANCE, TRAINING_TOLERANCE = 0.5, 80


@dataclass(frozen=True)
class Comparison:
    technique: str
    results: int = 0
    is_enough: bool = False
    predicted: float = 0
    observed: float = 0
    tolerance: float = 0

    @property
    def verdict(self) -> str:
        if not self.is_enough:
            return "Too little play to tell"
        if abs(self.observed - self.predicted) <= self.tolerance:
            return "Close to the prediction"
        return (
            "Harder than predicted" if self.observed > self.predicted else "Easier than predicted"
        )


def level_of(efficiency: float) -> float:
    """Easy runs from 0 to 1, and expert from 3 to 4."""
    return min(round((1 - efficiency) / LABEL_WIDTH, 9), len(LABELS))


def label_at(level: float) -> str:
    """A level on the line between two labels has the easier."""
    return LABELS[max(ceil(level) - 1, 0)]


def on_dailies(totals: dict[date, DayTotal]) -> list[Comparison]:
    """As levels. A label predicts the middle of its own."""
    played: defaultdict[str, list[tuple[float, DayTotal]]] = defaultdict(list)
    dailies = Daily.objects.counting().filter(date__gte=min(totals, default=date.max))
    for day, technique, label in dailies.values_list(
        "date", "puzzle__technique", "puzzle__difficulty"
    ):
        if (total := totals.get(day)) and total.tries:
            played[technique].append((LABELS.index(label) + 0.5, total))
    return [_pooled(technique.label, played[name]) for name, technique in TECHNIQUES.items()]


def _pooled(technique: str, played: list[tuple[float, DayTotal]]) -> Comparison:
    tries = [total.tries for _, total in played]
    if sum(tries) < LEAST_TRIES or len(played) < LEAST_DAILIES:
        return Comparison(technique, sum(tries))
    predicted = fmean([level for level, _ in played], tries)
    observed = level_of(sum(total.efficiency for _, total in played) / sum(tries))
    return Comparison(technique, sum(tries), True, predicted, observed, DAILY_TOLERANCE)


def in_training() -> list[Comparison]:
    """As ratings."""
    found = {
        total.technique: Comparison(
            total.get_technique_display(),
            total.results,
            total.evidence >= LEAST_EVIDENCE,
            total.predicted,
            total.observed,
            TRAINING_TOLERANCE,
        )
        for total in TrainingTotal.objects.all()
    }
    return [found.get(name, Comparison(one.label)) for name, one in TECHNIQUES.items()]


def total_training() -> None:
    """A board's rating starts at the prediction, so a plain mean would always seem to confirm it.

    Results have moved it only part of the way to what they show. That part is the share of its
    first variance that has gone, so the moves are divided by it.
    """
    for technique in TECHNIQUES:
        boards = PoolBoard.objects.filter(technique=technique, deviation__lt=FIRST_DEVIATION)
        results, evidence, predicted, moved = 0, 0.0, 0.0, 0.0
        for played, rating, deviation, effort in boards.values_list(
            "played", "rating", "deviation", "puzzle__effort"
        ):
            start, settled = starting_rating(effort or 0), 1 - (deviation / FIRST_DEVIATION) ** 2
            results += played
            evidence += settled
            predicted += settled * start
            moved += rating - start
        if evidence:
            figures = {
                "results": results,
                "evidence": evidence,
                "predicted": predicted / evidence,
                "observed": (predicted + moved) / evidence,
            }
            TrainingTotal.objects.update_or_create(technique=technique, defaults=figures)
