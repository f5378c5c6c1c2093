"""Runs of dailies whose first attempt was solved on time, with rest days bridging the misses."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import QuerySet

from puzzles.core import days, rows
from puzzles.core.prepared import prepared
from puzzles.models import Attempt, Daily
from puzzles.models.standings import Streak
from puzzles.players.models import Player
from puzzles.standings.streak_count import MOST_REST_DAYS, SOLVES_PER_REST_DAY, StreakCount


@dataclass(frozen=True)
class Streaks:
    current: int = 0
    best: int = 0
    rest_days: int = 0

    @property
    def solves_to_next_rest_day(self) -> int | None:
        """None while the player holds as many as they can."""
        if self.rest_days == MOST_REST_DAYS:
            return None
        return SOLVES_PER_REST_DAY - self.current % SOLVES_PER_REST_DAY


@dataclass(frozen=True)
class StreakSoFar:
    """The run that reached one daily, and the longest that had ended before it began."""

    length: int = 0
    earlier_best: int = 0
    earned_rest_day: bool = False


@dataclass(frozen=True)
class StreakHistory:
    """What each daily did to one player's streak."""

    solves: dict[date, StreakSoFar]
    # The dailies on which a rest day was spent, oldest first.
    rested: list[date]

    def reached_by(self, attempt: Attempt) -> StreakSoFar:
        """As it stood on the attempt's own day. Empty unless the attempt added to a streak."""
        if attempt.daily is None or not attempt.on_time:
            return StreakSoFar()
        return self.solves.get(attempt.daily.date, StreakSoFar())

    def rested_up_to(self, day: date) -> list[date]:
        """The rest days spent since the last solve before this day, and on the day itself."""
        since = max((solved for solved in self.solves if solved < day), default=date.min)
        return [rested for rested in self.rested if since < rested <= day]


@prepared
def _results_of(player_id: int) -> QuerySet[Attempt, tuple[date, str]]:
    on_time = Attempt.objects.filter(player=player_id, on_time=True)
    return on_time.values_list("daily__date", "state")


@prepared
def _calendar(first: date, last: date) -> QuerySet[Daily, tuple[date, bool]]:
    dailies = Daily.objects.counting().filter(date__range=(first, last))
    return dailies.order_by("date").values_list("date", "earns_rest_days")


def history_of(player: Player | None, now: datetime) -> StreakHistory:
    history = StreakHistory({}, [])
    if player is None:
        return history
    results = dict(_results_of(player.pk))
    if not results:
        return history
    last_day = max(*results, _last_day_due(player.pk, now))
    count, earlier_best = StreakCount(), 0
    for day, earns_rest_days in _calendar(min(results), last_day):
        held = count.rest_days
        if results.get(day) == Attempt.State.SOLVED:
            count.solve(earns_rest_days=earns_rest_days)
            history.solves[day] = StreakSoFar(count.length, earlier_best, count.rest_days > held)
            continue
        count.miss()
        if held:
            history.rested.append(day)
        else:
            earlier_best = count.best
    return history


def streaks_of(player: Player | None, now: datetime) -> Streaks:
    streak = rows.find(Streak, player=player.pk) if player else None
    if streak is None:
        return Streaks()
    count = StreakCount(streak.length, streak.best, streak.rest_days)
    count.miss(len(_missed_since(streak, now)))
    return Streaks(count.length, count.best, count.rest_days)


def rested_while_away(player: Player, now: datetime) -> list[date]:
    """The rest days spent since the player's last result, if they have kept the streak."""
    streak = rows.find(Streak, player=player.pk)
    if streak is None or not streak.rest_days:
        return []
    missed = _missed_since(streak, now)
    return missed if len(missed) <= streak.rest_days else []


def unfinished_in_grace(now: datetime) -> QuerySet[Attempt]:
    """Yesterday's first attempts that can still end on time, and so break no streak yet."""
    today, oldest = days.date_at(now), days.oldest_open_date(now)
    if oldest == today:
        return Attempt.objects.none()
    return Attempt.objects.firsts().filter(
        daily__date=oldest,
        state=Attempt.State.PLAYING,
        started_at__lt=days.begins_at(today),
    )


def _missed_since(streak: Streak, now: datetime) -> list[date]:
    """The dailies missed after a run's last day, up to the one that ends it."""
    if not streak.length or streak.last_day >= days.date_at(now) - days.ONE_DAY:
        return []
    missed = Daily.objects.counting().filter(
        date__gt=streak.last_day, date__lte=_last_day_due(streak.player_id, now)
    )
    return list(missed.order_by("date").values_list("date", flat=True)[: streak.rest_days + 1])


def _last_day_due(player_id: int, now: datetime) -> date:
    """The latest date whose daily this player can no longer solve on time."""
    yesterday = days.date_at(now) - days.ONE_DAY
    is_grace = days.oldest_open_date(now) == yesterday
    is_finishing = is_grace and unfinished_in_grace(now).filter(player=player_id).exists()
    return yesterday - days.ONE_DAY if is_finishing else yesterday
