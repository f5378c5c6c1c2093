"""Choosing what an assignment holds. Making boards is slow, so hold no transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext, ngettext

from puzzles.core.errors import Invalid
from puzzles.learn.course import LESSONS
from puzzles.models import Puzzle
from puzzles.packs.opening import open_packs, open_puzzles
from puzzles.races import choosing

MAX_FRESH = 50


@dataclass(frozen=True)
class Contents:
    lessons: Sequence[str] = ()
    # Verified, and not saved yet.
    puzzles: Sequence[Puzzle] = ()
    pack_title: str = ""


def lessons(slugs: Sequence[str]) -> Contents:
    if not slugs:
        raise Invalid("bad_lessons", gettext("Choose at least one lesson."))
    for slug in slugs:
        if slug not in LESSONS:
            raise Invalid(
                "bad_lessons", gettext("There is no lesson called “%(name)s”.") % {"name": slug}
            )
    return Contents(lessons=list(dict.fromkeys(slugs)))


def from_pack(slug: str, numbers: Sequence[int] | None = None) -> Contents:
    """By default, every board that has opened."""
    pack = open_packs().filter(slug=slug).first()
    if pack is None:
        raise Invalid("bad_pack", gettext("There is no such pack, or it has been withdrawn."))
    opened = dict(enumerate(open_puzzles(pack), 1))
    wanted = list(dict.fromkeys(opened if numbers is None else numbers))
    if not wanted:
        raise Invalid("bad_boards", gettext("Choose at least one board."))
    for number in wanted:
        if number not in opened:
            raise Invalid(
                "bad_boards", gettext("This pack has no board %(number)d.") % {"number": number}
            )
    copies = [choosing.copy_of(opened[number]) for number in wanted]
    for number, copy in zip(wanted, copies, strict=True):
        copy.title, copy.author = opened[number].title, opened[number].author
    return Contents(puzzles=copies, pack_title=pack.title)


def fresh(count: int, difficulty: str, now: datetime) -> Contents:
    if not 1 <= count <= MAX_FRESH:
        detail = ngettext(
            "Homework has 1 to %(count)d new board.",
            "Homework has 1 to %(count)d new boards.",
            MAX_FRESH,
        )
        raise Invalid("bad_count", detail % {"count": MAX_FRESH})
    return Contents(puzzles=choosing.new_boards(count, difficulty, now))
