"""The rule of streaks and rest days, applied one daily at a time."""

from dataclasses import dataclass

SOLVES_PER_REST_DAY = 7
MOST_REST_DAYS = 2


@dataclass(slots=True)
class StreakCount:
    length: int = 0
    best: int = 0
    rest_days: int = 0

    def solve(self, *, earns_rest_days: bool) -> None:
        self.length += 1
        self.best = max(self.best, self.length)
        if earns_rest_days and self.length % SOLVES_PER_REST_DAY == 0:
            self.rest_days = min(self.rest_days + 1, MOST_REST_DAYS)

    def miss(self, dailies: int = 1) -> None:
        """Each daily that is missed or given up spends a rest day, or else ends the streak."""
        if dailies <= self.rest_days:
            self.rest_days -= dailies
        else:
            self.length = self.rest_days = 0
