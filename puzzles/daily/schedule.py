"""Which puzzle belongs to which date."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from random import SystemRandom

from django.db import connection, transaction
from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from puzzles.boards import drawings, picture_boards, proving
from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import days, rows
from puzzles.core.errors import Missing
from puzzles.daily import recipes
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.assignments import AssignmentBoard
from puzzles.models.packs import PackBoard
from puzzles.models.races import RaceBoard

logger = logging.getLogger(__name__)

DAYS_AHEAD = 14
_PICTURE_RESTS = timedelta(weeks=26)
_CALENDAR_LOCK = 0x544F4B45  # Any number, so long as every process uses the same one.


@contextmanager
def calendar_lock() -> Iterator[None]:
    """A transaction in which nobody else changes the calendar or the curators' puzzles.

    An empty day has no row to lock, hence one lock for them all. SQLite has one writer anyway.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CALENDAR_LOCK])
        yield


def daily_on(day: date) -> Daily | None:
    """Published or not, so for curators' eyes only."""
    if daily := rows.find(Daily, date=day):
        if (puzzle := rows.find(Puzzle, id=daily.puzzle_id)) is None:
            return daily_on(day)  # A curator replaced it between the two reads.
        daily.puzzle = puzzle
    return daily


def todays_daily(now: datetime) -> Daily:
    """Today's puzzle, generated and published here if no worker has done it."""
    today = days.date_at(now)
    while (daily := daily_on(today) or fill_day(today)).number is None:
        _try_to_publish(daily)
    return daily


def published_daily(day: date, now: datetime) -> Daily:
    today = days.date_at(now)
    if day == today:
        return todays_daily(now)
    daily = Daily.objects.published().select_related("puzzle").filter(date=day).first()
    if daily is None or day > today:
        raise Missing(gettext("There is no puzzle for %(day)s.") % {"day": day})
    return daily


def fill_schedule(now: datetime) -> None:
    """Publish today, and generate a puzzle for each empty day ahead."""
    today = todays_daily(now).date
    # Nobody could play a day that passed while the site was off, so it never had a daily.
    missed = Daily.objects.filter(date__lt=today - days.ONE_DAY, number=None)
    if missed.exists():
        release(missed)
    taken = set(Daily.objects.filter(date__gt=today).values_list("date", flat=True))
    for ahead in range(1, DAYS_AHEAD + 1):
        if (day := today + timedelta(days=ahead)) not in taken:
            fill_day(day)


def days_scheduled(now: datetime) -> int:
    """How many days after today have a puzzle, up to the first gap."""
    today = days.date_at(now)
    taken = set(Daily.objects.filter(date__gt=today).values_list("date", flat=True))
    count = 0
    while today + timedelta(days=count + 1) in taken:
        count += 1
    return count


def known_keys() -> set[str]:
    """Boards that are not new: dailies, examples, packs, and what curators hold or rejected."""
    return {*_curated().values_list("key", flat=True), *EXAMPLE_KEYS}


def pack_keys() -> set[str]:
    """Boards that cannot be dailies: a published pack's, and any played, raced or set from one."""
    is_published = Exists(PackBoard.objects.published().filter(puzzle=OuterRef("pk")))
    was_played = Exists(Attempt.objects.filter(puzzle=OuterRef("pk"), kind=Attempt.Kind.PACK))
    # Races and assignments have copies of the boards.
    was_raced = Q(key__in=RaceBoard.objects.exclude(race__pack_title="").values("puzzle__key"))
    set_boards = AssignmentBoard.objects.exclude(assignment__pack_title="")
    was_set = Q(key__in=set_boards.values("puzzle__key"))
    known = _curated().filter(Q(is_published) | Q(was_played) | was_raced | was_set)
    return set(known.values_list("key", flat=True))


def is_free(key: str) -> bool:
    """Whether a board is neither a daily nor a pack's. Ask it under the calendar's lock."""
    return not Daily.objects.filter(key=key).exists() and key not in pack_keys()


def _curated() -> QuerySet[Puzzle]:
    return Puzzle.objects.library() | Puzzle.objects.filter(origin=Puzzle.Origin.PACK)


def generate_puzzle(day: date) -> Puzzle:
    """An unsaved, verified, new puzzle by that day's recipe."""
    recipe = recipes.recipe_on(day)
    recent = _pictures_around(day) if recipe.picture else ()
    board = recipes.board_from(recipe, known_keys(), SystemRandom(), recent)
    return proving.proven_puzzle(board, Puzzle.Origin.GENERATED)


def _pictures_around(day: date) -> set[str | None]:
    nearby = Daily.objects.filter(date__range=(day - _PICTURE_RESTS, day + _PICTURE_RESTS))
    large = nearby.filter(puzzle__width__gte=drawings.SIDE).select_related("puzzle")
    return {picture_boards.picture_of(daily.puzzle.board) for daily in large}


def fill_day(day: date) -> Daily:
    """Give an empty day a generated puzzle. Whoever gets there first wins."""
    while True:
        puzzle = generate_puzzle(day)
        with calendar_lock():
            if daily := daily_on(day):
                return daily
            if is_free(puzzle.key):
                puzzle.save()
                return Daily.objects.create(date=day, puzzle=puzzle, key=puzzle.key)


def release(dailies: QuerySet[Daily]) -> None:
    """Empty unpublished days. A curator's puzzle stays in the library; an automatic one goes."""
    with calendar_lock():
        dailies = dailies.filter(number=None)
        automatic = list(dailies.filter(is_curated=False).values_list("puzzle", flat=True))
        dailies.delete()
        Attempt.objects.trials().filter(puzzle__in=automatic).delete()
        Puzzle.objects.filter(pk__in=automatic, attempts=None, pack_boards=None).delete()


def _try_to_publish(daily: Daily) -> None:
    """Number the day if its puzzle is verified, or empty it if the puzzle failed."""
    if daily.puzzle.status == Puzzle.Status.PENDING:
        proving.verify(daily.puzzle)
    with calendar_lock():
        waiting = Daily.objects.filter(date=daily.date, number=None)
        if (failed := waiting.filter(puzzle__status=Puzzle.Status.FAILED)).exists():
            logger.warning("Replacing the puzzle for %s: %s", daily.date, daily.puzzle.failure)
            release(failed)
        if waiting.filter(puzzle__status=Puzzle.Status.VERIFIED).exists():
            _number(daily.date)


def _number(day: date) -> None:
    """Numbers follow dates, even when the computer's clock has been set back."""
    published = Daily.objects.published()
    later = published.filter(date__gt=day)
    span = later.aggregate(first=Min("number"), last=Max("number"))
    if span["first"] is None:
        last = published.aggregate(last=Max("number", default=0))["last"]
        Daily.objects.filter(date=day).update(number=last + 1)
        return
    # Uniqueness is checked row by row, in any order. So the later numbers first step past
    # the highest one that they will end on, and then come back.
    later.update(number=F("number") + span["last"] + 1)
    later.update(number=F("number") - span["last"])
    # The new day splits any streak that ran across its date.
    Daily.objects.filter(date=day).update(number=span["first"], recount_after=0)
