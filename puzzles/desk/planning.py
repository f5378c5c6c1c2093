"""Many days at once: a month at a glance, and matching approved puzzles to open days."""

from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from django.db.models import QuerySet

from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import days
from puzzles.daily import recipes, schedule
from puzzles.desk import curation, misfits
from puzzles.models import Daily, Puzzle, Recipe
from puzzles.models.packs import PackBoard


class State(StrEnum):
    PUBLISHED = "published"
    VOIDED = "voided"
    MISSED = "missed"
    CHOSEN = "chosen"
    AUTOMATIC = "automatic"
    VACANT = "vacant"


@dataclass(frozen=True)
class Day:
    today: date
    date: date
    daily: Daily | None

    @property
    def is_future(self) -> bool:
        return self.date > self.today

    @property
    def state(self) -> State:
        if self.daily and self.daily.number:
            return State.VOIDED if self.daily.voided_at else State.PUBLISHED
        if not self.is_future:
            return State.MISSED
        if self.daily is None:
            return State.VACANT
        return State.CHOSEN if self.daily.is_curated else State.AUTOMATIC

    @property
    def puzzle(self) -> Puzzle | None:
        return self.daily.puzzle if self.daily and self.state != State.MISSED else None


@dataclass(frozen=True)
class Match:
    date: date
    puzzle: Puzzle
    fits_recipe: bool
    # How it is far from the recipe, if it is.
    misfit: str


def days_from(first: date, count: int, now: datetime) -> list[Day]:
    dates = [first + ahead * days.ONE_DAY for ahead in range(count)]
    today = days.date_at(now)
    if today in dates:
        schedule.todays_daily(now)
    dailies = Daily.objects.filter(date__range=(first, dates[-1])).select_related("puzzle")
    by_date = {daily.date: daily for daily in dailies}
    return [Day(today, day, by_date.get(day)) for day in dates]


def weeks_of(month: date, now: datetime) -> list[Day]:
    """The whole weeks, Monday to Sunday, that cover a month."""
    dates = list(Calendar().itermonthdates(month.year, month.month))
    return days_from(dates[0], len(dates), now)


def schedulable() -> QuerySet[Puzzle]:
    """Verified puzzles, not rejected, whose board no daily, example or players' pack has."""
    return (
        Puzzle.objects.library()
        .filter(status=Puzzle.Status.VERIFIED)
        .exclude(review=Puzzle.Review.REJECTED)
        .exclude(key__in=Daily.objects.values("key"))
        .exclude(key__in={*EXAMPLE_KEYS, *schedule.pack_keys()})
    )


def why_unschedulable(puzzles: QuerySet[Puzzle]) -> dict[Puzzle, str]:
    """A sentence for each of these that `schedulable` leaves out."""
    date_by_key = dict(Daily.objects.values_list("key", "date"))
    in_packs, reasons = schedule.pack_keys(), {}
    for puzzle in puzzles.exclude(pk__in=schedulable()):
        if puzzle.key in date_by_key:
            reason = f"is already the daily of {days.long_date(date_by_key[puzzle.key])}"
        elif puzzle.key in in_packs:
            reason = "cannot be a daily: players have it in a pack"
        elif puzzle.key in EXAMPLE_KEYS:
            reason = "cannot be a daily: the site shows it as an example"
        elif puzzle.review == Puzzle.Review.REJECTED:
            reason = "was rejected. Approve it first"
        elif puzzle.status == Puzzle.Status.FAILED:
            reason = "failed verification"
        else:
            reason = "can be scheduled once its par is verified"
        reasons[puzzle] = f"“{puzzle}” {reason}."
    return reasons


def ready() -> QuerySet[Puzzle]:
    """Approved, and not set aside for a pack that is still a draft."""
    approved = schedulable().filter(review=Puzzle.Review.APPROVED)
    return approved.exclude(pk__in=PackBoard.objects.listed().values("puzzle"))


def nearest(puzzles: QuerySet[Puzzle], recipe: Recipe) -> list[Puzzle]:
    """Those closest to the recipe first, then the oldest."""
    return sorted(puzzles, key=lambda puzzle: (recipes.distance(puzzle, recipe), puzzle.pk))


def day_for(puzzle: Puzzle, now: datetime) -> date:
    """Of the next seven open days, the first whose recipe the puzzle fits, or else the first."""
    dates, week = curation.open_days(7, now), recipes.week()
    if puzzle.status != Puzzle.Status.VERIFIED:
        return dates[0]
    return min(dates, key=lambda day: recipes.distance(puzzle, week[day.weekday()]) > 0)


def match(puzzles: QuerySet[Puzzle], limit: int, now: datetime) -> list[Match]:
    """Give the next open days a puzzle each, keeping to the weekly recipes where that can be."""
    pool = {puzzle.key: puzzle for puzzle in puzzles.order_by("-pk")}.values()
    dates = curation.open_days(min(limit, len(pool)), now)
    # Days that ask for the same board queue together. A twist may differ from week to week.
    waiting: defaultdict[tuple[int, str], list[date]] = defaultdict(list)
    asked, week = {}, recipes.week()
    for day in dates:
        recipe = recipes.turn_on(week[day.weekday()], day)
        asked[queue := (recipe.weekday, recipe.summary)] = recipe
        waiting[queue].append(day)
    pairs = [
        (recipes.distance(puzzle, recipe), puzzle.pk, queue, puzzle)
        for queue, recipe in asked.items()
        for puzzle in pool
    ]
    matches: dict[int, Match] = {}
    for distance, pk, queue, puzzle in sorted(pairs):
        if waiting[queue] and pk not in matches:
            misfit = misfits.how_far(puzzle, week[queue[0]])
            matches[pk] = Match(waiting[queue].pop(0), puzzle, distance == 0, misfit)
    return sorted(matches.values(), key=lambda one: one.date)


def change_recipe(recipe: Recipe, now: datetime) -> list[date]:
    """Save a recipe, and empty the automatic days that no longer fit it, to be filled anew."""
    recipes.require_feasible(recipe)
    with schedule.calendar_lock():
        recipe.save()
        automatic = Daily.objects.filter(
            date__gt=days.date_at(now), date__iso_week_day=recipe.weekday + 1, is_curated=False
        )
        stale = [
            daily.date
            for daily in automatic.select_related("puzzle")
            if recipes.distance(daily.puzzle, recipes.recipe_on(daily.date))
        ]
        schedule.release(Daily.objects.filter(date__in=stale))
    return stale
