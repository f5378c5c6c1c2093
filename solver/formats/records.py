"""What every kind of file comes down to: numbered records of named values."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from solver.errors import BoardError
from solver.formats.rows import Reading, at_line, quoted
from solver.wording import Grouped, ngettext
from solver.wording import gettext as _

SPELLINGS = {
    "board": ("board", "boards", "grid", "rows", "puzzle"),
    "date": ("date", "dates", "day", "daily date", "publish date", "publication date"),
    "title": ("title", "titles", "name"),
    "author": ("author", "authors", "by", "credit", "creator", "author name"),
    # Not "note" or "notes", which in a spreadsheet is usually for its owner's eyes.
    "note": ("public note",),
    "wrap": ("wrap", "wraps", "wrapped"),
    "shape": ("shape", "flip shape"),
    "shapes": ("shapes", "flip shapes"),
    "par": ("par",),
    "pack": ("pack", "pack title", "pack name"),
    "pack_description": ("pack description",),
}
_REMARK = re.compile(r"\([^()]*\)|[*:]")
# Exports carry it for people to read. It is always worked out again.
_DERIVED = {"difficulty"}


class FileProblem(BoardError):
    """The file as a whole cannot be read. The message is one line, fit to show."""


class TooManyBoards(FileProblem):
    def __init__(self, limit: int) -> None:
        super().__init__(
            ngettext(
                "The input holds more than %(count)s board. Split it up.",
                "The input holds more than %(count)s boards. Split it up.",
                Grouped(limit),
            )
            if limit > 1
            else _("The input holds more than one board. Give one at a time.")
        )


class ValueProblem(BoardError):
    """One value cannot be read, which spoils its row alone. Programs go by the `code`."""

    def __init__(self, message: str, code: str = "bad_value") -> None:
        super().__init__(message)
        self.code = code


class WithReading(dict[str, Any]):
    """A `board`, with the keys beside it that say how to read it, such as its width."""


@dataclass(frozen=True)
class Record:
    number: int
    values: dict[str, Any]
    problem: str = ""
    unit: str = "Line"
    """What `number` counts."""
    reading: Reading | None = None
    """A plain grid has no values, and is read as soon as it is found."""
    sheet: str = ""
    """Where a workbook has tables on several sheets, the name of this one's."""
    note: str = ""
    """What had to be assumed to find its board."""

    def placed(self, problem: str) -> str:
        """The problem, after where this record stands in its file."""
        values = {"number": self.number, "problem": problem}
        if self.unit == "Board":
            return _("Board %(number)s: %(problem)s") % values
        if self.unit == "Table row":
            return _("Table row %(number)s: %(problem)s") % values
        return at_line(self.number, problem)


@dataclass
class Records:
    limit: int | None
    items: list[Record] = field(default_factory=list)
    # The headings or keys that mean nothing here, in the order met.
    ignored: dict[str, None] = field(default_factory=dict)
    is_table: bool = False
    cut_short: str = ""
    """A sentence, if the records are whole but their list is never closed."""

    def add(self, record: Record) -> None:
        if len(self.items) == self.limit:
            raise TooManyBoards(len(self.items))
        self.items.append(record)

    def ignore(self, headings: Iterable[str]) -> None:
        names = (name for heading in headings if (name := heading.strip()) not in self.ignored)
        self.ignored.update((name, None) for name in names if name and bare(name) not in _DERIVED)


def columns(headings: Iterable[str]) -> dict[str, list[int]]:
    """Where each known column is. Its own name wins, so "Day" may stand beside "Date"."""
    names = [bare(heading) for heading in headings]
    found = {}
    for column, spellings in SPELLINGS.items():
        if spelling := next((one for one in spellings if one in names), None):
            found[column] = [place for place, name in enumerate(names) if name == spelling]
    return found


def bare(heading: str) -> str:
    heading = unicodedata.normalize("NFKC", heading[:80]).replace("_", " ").replace("\ufeff", "")
    return " ".join(_REMARK.sub(" ", heading).casefold().split())


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def shortened(value: object) -> str:
    return quoted(value, 40)
