"""A curator's changes to packs.

Each holds the calendar's lock, as whatever makes a daily does. So of two curators who give one
board to a day and to a published pack, the second is refused.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from itertools import count

from django.utils.text import slugify

from puzzles.core import days
from puzzles.core.days import long_date
from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.daily import schedule
from puzzles.models import Daily, Puzzle
from puzzles.models.packs import MAX_BOARDS, Pack, PackBoard

_LONGEST_SLUG_STEM = 50


def create(title: str, description: str, puzzles: Sequence[Puzzle], now: datetime) -> Pack:
    """A draft. Its puzzles may still be waiting to be verified."""
    with schedule.calendar_lock():
        pack = Pack(title=title, description=description, created_at=now)
        pack.slug = _free_slug(pack)
        pack.save()
        add(pack, puzzles, now)
        return pack


def describe(pack: Pack, title: str, description: str) -> None:
    with _locked(pack):
        pack.title, pack.description = title, description
        if pack.published_at is None:
            pack.slug = _free_slug(pack)
        pack.save(update_fields=["title", "description", "slug"])


def set_opening(pack: Pack, opens_on: date | None, opens_daily: bool, now: datetime) -> None:
    """When players get the pack once it is published, and whether a board a day."""
    with _locked(pack):
        pack.opens_on, pack.opens_daily = opens_on, opens_daily
        _settle_opening(pack, now)


def add(pack: Pack, puzzles: Sequence[Puzzle], now: datetime) -> list[Puzzle]:
    """Put puzzles at the end, all or none, and return those that the pack did not have."""
    with _locked(pack):
        listed = pack.puzzles()
        stored = Puzzle.objects.in_bulk([puzzle.pk for puzzle in puzzles])
        by_key = {puzzle.key: puzzle for puzzle in listed}
        for chosen in puzzles:
            if (puzzle := stored.get(chosen.pk)) is None:
                raise Conflict("puzzle_gone", f"{chosen} is no longer in the library.")
            by_key.setdefault(puzzle.key, puzzle)
        added = [puzzle for puzzle in by_key.values() if puzzle not in listed]
        if (total := len(listed) + len(added)) > MAX_BOARDS:
            raise Invalid(
                "pack_full", f"A pack holds {MAX_BOARDS} boards at most, and this makes {total:,}."
            )
        if pack.is_published:
            _require_publishable(added, now)
        Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in added]).update(
            review=Puzzle.Review.APPROVED
        )
        _place(pack, [puzzle.pk for puzzle in listed + added])
        return added


def remove(pack: Pack, puzzle: Puzzle) -> bool:
    """False if the pack did not have it."""
    with _locked(pack):
        before = order_of(pack)
        rest = [pk for pk in before if pk != puzzle.pk]
        if pack.is_published and not rest:
            raise Conflict("empty_pack", "A published pack needs a board. Withdraw it first.")
        _place(pack, rest)
        return rest != before


def order_of(pack: Pack) -> list[int]:
    """The ids of its puzzles."""
    return list(pack.boards.listed().values_list("puzzle", flat=True))


def reorder(pack: Pack, order: Sequence[int], expected: Sequence[int]) -> bool:
    """`expected` is the order that the curator saw. False if the pack has the new one already."""
    with _locked(pack):
        stored = order_of(pack)
        if stored == list(order):
            return False
        if stored != list(expected):
            raise Conflict(
                "pack_changed",
                "Nothing was moved, because this pack has changed since you opened it.",
            )
        if sorted(order) != sorted(stored):
            raise Invalid("bad_order", "The new order must name each of the pack's boards once.")
        _place(pack, order)
        return True


def publish(pack: Pack, now: datetime) -> bool:
    """False if it was published already."""
    with _locked(pack):
        if pack.is_published:
            return False
        if not (puzzles := pack.puzzles()):
            raise Conflict("empty_pack", "Add a board before you publish this pack.")
        _require_publishable(puzzles, now)
        pack.is_published, pack.published_at = True, pack.published_at or now
        pack.save(update_fields=["is_published", "published_at"])
        _settle_opening(pack, now)
        return True


def withdraw(pack: Pack) -> bool:
    """False if it was not published."""
    with _locked(pack):
        was_published, pack.is_published = pack.is_published, False
        pack.save(update_fields=["is_published"])
        return was_published


def obstacles(puzzles: Sequence[Puzzle], now: datetime) -> dict[Puzzle, str]:
    """Those that cannot be published, each with the reason."""
    coming = Daily.objects.filter(date__gte=days.oldest_open_date(now))
    date_by_key = dict(coming.values_list("key", "date"))
    found = {}
    for puzzle in puzzles:
        if day := date_by_key.get(puzzle.key):
            found[puzzle] = f"It is the daily of {long_date(day)}, which has not closed."
        elif puzzle.status == Puzzle.Status.PENDING:
            found[puzzle] = "Its par has not been verified yet."
        elif puzzle.status == Puzzle.Status.FAILED:
            found[puzzle] = f"It failed verification: {puzzle.failure}"
    return found


def _require_publishable(puzzles: Sequence[Puzzle], now: datetime) -> None:
    for puzzle, reason in obstacles(puzzles, now).items():
        raise Conflict("not_publishable", f"“{puzzle}” cannot be in a published pack. {reason}")


@contextmanager
def _locked(pack: Pack) -> Iterator[None]:
    """Hold the calendar's lock, with the pack read afresh."""
    with schedule.calendar_lock():
        try:
            pack.refresh_from_db()
        except Pack.DoesNotExist:
            raise Missing("That pack is no longer there.") from None
        yield


def _settle_opening(pack: Pack, now: datetime) -> None:
    if pack.is_published and pack.opens_daily and pack.opens_on is None:
        pack.opens_on = days.date_at(now)
    pack.save(update_fields=["opens_on", "opens_daily"])
    # This also closes the gap in the numbers that a puzzle deleted from the library has left.
    _place(pack, order_of(pack))


def _place(pack: Pack, order: Sequence[int]) -> None:
    pack.boards.update(position=None)
    PackBoard.objects.bulk_create(
        (
            PackBoard(pack=pack, puzzle_id=pk, position=place, opens_on=pack.day_of(place))
            for place, pk in enumerate(order, 1)
        ),
        update_conflicts=True,
        unique_fields=["pack", "puzzle"],
        update_fields=["position", "opens_on"],
    )


def _free_slug(pack: Pack) -> str:
    stem = slugify(pack.title.replace("×", "x"))[:_LONGEST_SLUG_STEM].strip("-_") or "pack"
    others = Pack.objects.exclude(pk=pack.pk).filter(slug__startswith=stem)
    taken = set(others.values_list("slug", flat=True))
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
