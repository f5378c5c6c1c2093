"""Working out players' totals and streaks from their results, and storing what differs."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from puzzles.core import bulk
from puzzles.core.periods import Period, Span
from puzzles.models import Attempt, Daily
from puzzles.models.standings import PeriodTotal, Streak, Tally
from puzzles.standings.streak_count import StreakCount

PLAYERS_PER_BATCH = 2000

# A player's on-time results, oldest first: the day's place in the calendar, solved, points.
History = list[tuple[int, bool, int]]


class Run(NamedTuple):
    length: int
    last_day: date
    best: int
    rest_days: int
    listed: bool


def streak_table(last_day: date, rest_days: int) -> str:
    """The name of the tally of runs that reach this day with this many rest days in hand."""
    return f"streak {last_day}+{rest_days}" if rest_days else f"streak {last_day}"


class Recount:
    """One pass over some players. `changed_days` are the dates on which points have moved."""

    def __init__(self, changed_days: Iterable[date]) -> None:
        counting = "number IS NOT NULL AND voided_at IS NULL"
        calendar = sorted(bulk.select(Daily, ["date", "id", "earns_rest_days"], counting))
        self._places = {daily_id: place for place, (_, daily_id, _) in enumerate(calendar)}
        self._dates = [day for day, _, _ in calendar]
        self._earns_rest_days = [earns for _, _, earns in calendar]
        periods = {Period.containing(span, day) for day in changed_days for span in Span}
        self._periods = {period.key: period for period in periods}
        self._keys_by_place: list[list[str]] = [[] for _ in calendar]
        for key, period in self._periods.items():
            first = bisect_left(self._dates, period.first)
            for keys in self._keys_by_place[first : bisect_right(self._dates, period.last)]:
                keys.append(key)
        self._tallies: Counter[tuple[str, int]] = Counter()

    def run(self, player_ids: Collection[int], unlisted: Collection[int]) -> None:
        """`unlisted` are the guests and hidden players among them."""
        for batch in bulk.batches(sorted(player_ids), PLAYERS_PER_BATCH):
            histories = self._histories(batch)
            if self._periods:
                self._store_totals(histories)
            self._store_streaks(histories, unlisted)
        bulk.add_players(Tally, ["table", "value"], self._tallies)
        self._tallies.clear()

    def _histories(self, player_ids: Sequence[int]) -> dict[int, History]:
        histories: dict[int, History] = {player_id: [] for player_id in player_ids}
        columns = ["player_id", "daily_id", "state", "points"]
        results = bulk.select(Attempt, columns, "on_time", player_id=player_ids)
        solved = Attempt.State.SOLVED.value
        for player_id, daily_id, state, points in results:
            if (place := self._places.get(daily_id)) is not None:
                histories[player_id].append((place, state == solved, points))
        for history in histories.values():
            history.sort()
        return histories

    def _store_totals(self, histories: dict[int, History]) -> None:
        columns = ["id", "player_id", "period", "points", "days"]
        rows = bulk.select(PeriodTotal, columns, player_id=histories, period=self._periods)
        stale = {(player_id, key): (pk, points, days) for pk, player_id, key, points, days in rows}
        changed = []
        for player_id, history in histories.items():
            for key, by_day in self._points_by_period(history).items():
                points = self._periods[key].total(by_day)
                if old := stale.pop((player_id, key), None):
                    if old[1:] == (points, len(by_day)):
                        continue
                    self._tallies[key, old[1]] -= 1
                self._tallies[key, points] += 1
                changed.append((player_id, key, points, len(by_day)))
        bulk.upsert(PeriodTotal, ["player_id", "period"], ["points", "days"], changed)
        for (_, key), (_, points, _) in stale.items():
            self._tallies[key, points] -= 1
        for gone in bulk.batches([pk for pk, _, _ in stale.values()], PLAYERS_PER_BATCH):
            PeriodTotal.objects.filter(pk__in=gone).delete()

    def _points_by_period(self, history: History) -> dict[str, list[int]]:
        by_period = defaultdict(list)
        for place, _, points in history:
            if points:
                for key in self._keys_by_place[place]:
                    by_period[key].append(points)
        return by_period

    def _store_streaks(self, histories: dict[int, History], unlisted: Collection[int]) -> None:
        rows = bulk.select(Streak, ["player_id", *Run._fields], player_id=histories)
        stored = {player_id: Run(*fields) for player_id, *fields in rows}
        changed, gone = [], []
        for player_id, history in histories.items():
            old, new = stored.get(player_id), self._latest_run(history, player_id not in unlisted)
            if old == new:
                continue
            for run, change in ((old, -1), (new, 1)):
                if run and run.listed:
                    self._tallies[streak_table(run.last_day, run.rest_days), run.length] += change
            if new:
                changed.append((player_id, *new))
            else:
                gone.append(player_id)
        bulk.upsert(Streak, ["player_id"], Run._fields, changed)
        if gone:
            Streak.objects.filter(player__in=gone).delete()

    def _latest_run(self, history: History, public: bool) -> Run | None:
        if not history:
            return None
        count, last = StreakCount(), -1
        for place, solved, _ in history:
            if skipped := place - last - 1:
                count.miss(skipped)
            if solved:
                count.solve(earns_rest_days=self._earns_rest_days[place])
            else:
                count.miss()
            last = place
        listed = public and count.length > 0
        return Run(count.length, self._dates[last], count.best, count.rest_days, listed)
