"""What every kind of file comes down to: numbered records of named values."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

MAX_ROWS = 20_000
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20

_SPELLINGS = {
    "board": ("board", "boards", "grid", "rows", "puzzle"),
    "date": ("date", "dates", "day", "daily date", "publish date", "publication date"),
    "title": ("title", "titles", "name"),
    "author": ("author", "authors", "by", "credit", "creator", "author name"),
    "wrap": ("wrap", "wraps", "wrapped"),
    "shapes": ("shapes", "flip shapes"),
    "par": ("par",),
}
_REMARK = re.compile(r"\([^()]*\)|[*:]")
# Exports carry it for people to read. It is always worked out again.
_DERIVED = {"difficulty"}


class FileProblem(Exception):
    """The file as a whole cannot be read. The message is one line, fit to show."""


class ValueProblem(Exception):
    """One value cannot be read, which spoils its row alone."""


class WithReading(dict[str, Any]):
    """A `board`, with the keys beside it that say how to read it, such as its width."""


@dataclass(frozen=True)
class Record:
    number: int
    values: dict[str, Any]
    problem: str = ""


@dataclass
class Records:
    limit: int | None
    items: list[Record] = field(default_factory=list)
    # The headings or keys that mean nothing to the import, in the order met.
    ignored: dict[str, None] = field(default_factory=dict)

    def add(self, record: Record) -> None:
        if len(self.items) == self.limit:
            raise FileProblem(f"The file has more than {self.limit:,} puzzles. Split it up.")
        self.items.append(record)

    def ignore(self, headings: Iterable[str]) -> None:
        names = (heading.strip() for heading in headings)
        self.ignored.update((name, None) for name in names if name and _bare(name) not in _DERIVED)


def columns(headings: Iterable[str]) -> dict[str, list[int]]:
    """Where each known column is. Its own name wins, so "Day" may stand beside "Date"."""
    bare = [_bare(heading) for heading in headings]
    found = {}
    for column, spellings in _SPELLINGS.items():
        if spelling := next((one for one in spellings if one in bare), None):
            found[column] = [place for place, heading in enumerate(bare) if heading == spelling]
    return found


def shortened(value: object) -> str:
    """Someone's value, made short and printable for a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else f"{text[:39]}…")


def _bare(heading: str) -> str:
    heading = unicodedata.normalize("NFKC", heading[:80]).replace("_", " ").replace("\ufeff", "")
    return " ".join(_REMARK.sub(" ", heading).casefold().split())
