"""All of a player's results, boiled down to what their Train page shows.

Results are only ever added, so a long history's summary is stored and later ones are folded in.
"""

from dataclasses import asdict, dataclass, field
from datetime import datetime

from django.conf import settings

from puzzles.core import days
from puzzles.models.training import Encounter, PlayerRating
from puzzles.players.models import Player
from puzzles.training import ratings
from solver.coach import SYMMETRY

DAYS_KEPT = 30
MOST_SAMPLES = 240
# With fewer new results than this, folding them in again costs less than a write.
STORED_AFTER = 50
_START = ratings.NEWCOMER.rating


@dataclass
class Summary:
    # Its days are those of this zone.
    time_zone: str
    last_encounter: int = 0
    played: int = 0
    lowest: float = _START
    highest: float = _START
    latest: float = _START
    # The rating at the start, and after every `stride` results.
    samples: list[float] = field(default_factory=lambda: [_START])
    stride: int = 1
    # By ISO date: the count of boards, and the closing rating.
    by_day: dict[str, list[int]] = field(default_factory=dict)
    # By technique: how many were played, solved at par, and close.
    by_technique: dict[str, list[int]] = field(default_factory=dict)

    @property
    def line(self) -> list[float]:
        return [*self.samples, self.latest] if self.played % self.stride else self.samples

    def add_rating(self, moment: datetime, rating: float) -> None:
        self.played += 1
        self.lowest, self.highest = min(self.lowest, rating), max(self.highest, rating)
        self.latest = rating
        if self.played % self.stride == 0:
            self.samples.append(rating)
        if len(self.samples) > MOST_SAMPLES:
            self.samples, self.stride = self.samples[::2], 2 * self.stride
        day = days.date_at(moment).isoformat()
        self.by_day[day] = [self.by_day.get(day, [0])[0] + 1, round(rating)]
        if len(self.by_day) > DAYS_KEPT:
            del self.by_day[min(self.by_day)]

    def add_outcome(self, technique: str, outcome: float) -> None:
        played, at_par, near = self.by_technique.get(technique, (0, 0, 0))
        self.by_technique[technique] = [
            played + 1,
            at_par + (outcome == 1),
            near + (outcome == 0.5),
        ]


def summary_of(player: Player | None) -> Summary:
    summary = Summary(settings.TIME_ZONE)
    if player is None:
        return summary
    own = PlayerRating.objects.filter(player=player)
    stored = own.values_list("summary", flat=True).first()
    if stored and stored["time_zone"] == summary.time_zone:
        summary = Summary(**stored)
    results = Encounter.objects.filter(
        player=player, outcome__isnull=False, pk__gt=summary.last_encounter
    )
    fresh = results.order_by("pk").values_list(
        "pk", "rated_at", "rating_after", "outcome", "board__technique", "board__symmetric"
    )
    for pk, moment, rating, outcome, technique, symmetric in fresh:
        summary.last_encounter = pk
        summary.add_rating(moment, rating)  # type: ignore[arg-type]
        # A symmetric board counts under its technique and under symmetry.
        for name in (technique, SYMMETRY.name) if symmetric else (technique,):
            summary.add_outcome(name, outcome)  # type: ignore[arg-type]
    if len(fresh) >= STORED_AFTER:
        own.update(summary=asdict(summary))
    return summary
