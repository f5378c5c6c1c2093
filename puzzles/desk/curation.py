"""A curator's changes to the calendar. A day can be changed until it begins, and never after.

`expected` is the id of the puzzle that the curator saw on a day. If another curator has put
something else there since, the change is refused instead of undoing theirs.
"""

from collections.abc import Mapping
from datetime import date, datetime, timedelta

from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import days
from puzzles.core.days import long_date
from puzzles.core.errors import Conflict, Invalid
from puzzles.daily import schedule
from puzzles.models import Daily, Puzzle

YEARS_AHEAD = 50


def require_plannable(day: date, now: datetime) -> None:
    today = days.date_at(now)
    if day <= today:
        raise Conflict("day_begun", f"{long_date(day)} has begun, so it can no longer be changed.")
    if day.year > today.year + YEARS_AHEAD:
        raise Invalid("too_far", f"{long_date(day)} is more than {YEARS_AHEAD} years ahead.")


def open_days(count: int, now: datetime) -> list[date]:
    """The next days that are empty or were filled automatically."""
    day = days.date_at(now)
    chosen = set(Daily.objects.filter(date__gt=day, is_curated=True).values_list("date", flat=True))
    following = (day + timedelta(days=ahead + 1) for ahead in range(count + len(chosen)))
    return [day for day in following if day not in chosen][:count]


def assign(puzzle: Puzzle, day: date, now: datetime, expected: int | None = None) -> Daily:
    """Put a verified puzzle on an open day, or in place of the expected one."""
    if puzzle.status == Puzzle.Status.PENDING:
        raise Conflict("not_verified", f"{puzzle} can be scheduled once its par is verified.")
    with schedule.calendar_lock():
        if (daily := _changeable(day, now, expected)) and daily.puzzle_id != puzzle.pk:
            schedule.release(Daily.objects.filter(date=day))
        return assign_many({day: puzzle}, now)[0]


def assign_many(puzzles_by_day: Mapping[date, Puzzle], now: datetime) -> list[Daily]:
    """Take all of these open days or none. A pending puzzle holds its day unless it fails."""
    with schedule.calendar_lock():
        stored = Puzzle.objects.library().in_bulk([one.pk for one in puzzles_by_day.values()])
        ahead = Daily.objects.filter(date__gt=days.date_at(now)).select_related("puzzle")
        held = {daily.date: daily for daily in ahead}
        date_by_key = dict(Daily.objects.values_list("key", "date"))
        in_packs = schedule.pack_keys()
        dailies = []
        for day, chosen in puzzles_by_day.items():
            _require_replaceable(day, held.get(day), now, expected=None)
            if (puzzle := stored.get(chosen.pk)) is None:
                raise Conflict("puzzle_gone", f"{chosen} is no longer in the library.")
            _require_schedulable(puzzle, date_by_key.get(puzzle.key))
            if puzzle.key in in_packs:
                raise Conflict("in_pack", f"{puzzle} cannot be a daily: players have it in a pack.")
            date_by_key[puzzle.key] = day
            dailies.append(Daily(date=day, puzzle=puzzle, key=puzzle.key, is_curated=True))
        schedule.release(Daily.objects.filter(date__in=held.keys() & puzzles_by_day.keys()))
        unapproved = [pk for pk, one in stored.items() if one.review != Puzzle.Review.APPROVED]
        Puzzle.objects.filter(pk__in=unapproved).update(review=Puzzle.Review.APPROVED)
        return Daily.objects.bulk_create(dailies)


def move(
    source: date, target: date, now: datetime, expected: int | None, expected_there: int | None
) -> Daily | None:
    """Move a day's puzzle. Whatever the target held swaps with it, and is returned."""
    if source == target:
        raise Invalid("same_day", "Choose a different day.")
    with schedule.calendar_lock():
        moving = _holding(source, now, expected)
        displaced = _changeable(target, now, expected_there)
        # Unique columns are checked row by row, so two rows cannot trade places in an update.
        Daily.objects.filter(date__in=[source, target]).delete()
        Daily.objects.create(date=target, puzzle=moving.puzzle, key=moving.key, is_curated=True)
        if displaced is None:
            return None
        return Daily.objects.create(
            date=source, puzzle=displaced.puzzle, key=displaced.key, is_curated=displaced.is_curated
        )


def reroll(day: date, now: datetime, expected: int | None = None) -> Daily:
    """Give a day a new automatic puzzle by its recipe."""
    require_plannable(day, now)
    while True:
        puzzle = schedule.generate_puzzle(day)
        with schedule.calendar_lock():
            _changeable(day, now, expected)
            if schedule.is_free(puzzle.key):
                schedule.release(Daily.objects.filter(date=day))
                puzzle.save()
                return Daily.objects.create(date=day, puzzle=puzzle, key=puzzle.key)


def keep(day: date, now: datetime, expected: int | None) -> Daily:
    """Make a day's automatic puzzle the curator's choice."""
    with schedule.calendar_lock():
        daily = _holding(day, now, expected)
        daily.is_curated = True
        daily.save(update_fields=["is_curated"])
        return daily


def clear(day: date, now: datetime, expected: int | None) -> Puzzle:
    """Empty a day, and return the puzzle that it held."""
    with schedule.calendar_lock():
        puzzle = _holding(day, now, expected).puzzle
        schedule.release(Daily.objects.filter(date=day))
        return puzzle


def _require_schedulable(puzzle: Puzzle, used_on: date | None) -> None:
    if puzzle.status == Puzzle.Status.FAILED:
        raise Conflict("not_verified", f"{puzzle} failed verification: {puzzle.failure}")
    if puzzle.key in EXAMPLE_KEYS:
        raise Invalid("example", f"{puzzle} cannot be a daily: the site shows it as an example.")
    if used_on:
        raise Conflict("repeat", f"{puzzle} is already the daily of {long_date(used_on)}.")


def _changeable(day: date, now: datetime, expected: int | None) -> Daily | None:
    """What the day holds, if this curator may replace it."""
    daily = schedule.daily_on(day)
    _require_replaceable(day, daily, now, expected)
    return daily


def _require_replaceable(
    day: date, daily: Daily | None, now: datetime, expected: int | None
) -> None:
    require_plannable(day, now)
    if daily and daily.number:
        # Midnight passed while this request waited for the lock.
        raise Conflict("day_begun", f"{long_date(day)} has begun, so it can no longer be changed.")
    if daily and daily.is_curated and daily.puzzle_id != expected:
        raise Conflict(
            "day_taken",
            f"A curator has already chosen {daily.puzzle} for {long_date(day)}. "
            "To replace it, open that day in the calendar.",
        )


def _holding(day: date, now: datetime, expected: int | None) -> Daily:
    daily = _changeable(day, now, expected)
    if daily is None or daily.puzzle_id != expected:
        raise Conflict(
            "day_changed",
            f"Nothing was done, because {long_date(day)} has changed since you opened this page.",
        )
    return daily
