"""Each row's fate, were a file imported now. Nothing here writes."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import TextChoices

from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import bulk, days
from puzzles.core.days import long_date
from puzzles.core.errors import RuleError
from puzzles.daily import recipes, schedule
from puzzles.desk import curation, misfits
from puzzles.models import Daily, Puzzle
from solver.formats.records import shortened
from solver.shapes import shape_name


class Fate(TextChoices):
    REFUSED = "refused", "Problem"
    NEW = "new", "New"
    SCHEDULED = "scheduled", "Gets a date"
    PRESENT = "present", "Already here"
    DUPLICATE = "duplicate", "Duplicate"


@dataclass(frozen=True)
class Entry:
    """A row after the checks that need no database."""

    number: int
    # The board as a puzzle stores it, if it has a size that a puzzle can have.
    board: dict[str, Any]
    par: int | None
    day: date | None
    title: str
    author: str
    notes: str
    problem: str
    problem_code: str = ""
    sheet: str = ""
    curators_note: str = ""

    @property
    def place(self) -> str:
        """What follows the word "row"."""
        return f"{self.number} of {shortened(self.sheet)}" if self.sheet else str(self.number)

    @property
    def key(self) -> str:
        return str(self.board["key"])

    @property
    def puzzle(self) -> Puzzle:
        """Unsaved, and without a par: that is for a worker to prove."""
        return Puzzle(
            origin=Puzzle.Origin.IMPORTED,
            title=self.title,
            author=self.author,
            note=self.curators_note,
            **self.board,
        )

    @property
    def shape(self) -> str:
        """In words, unless it is the cross."""
        if not self.board.get("shapes"):
            return ""
        name = shape_name(self.puzzle.board.geometry)
        return f"{name} shape" if name else "own flip shapes"


@dataclass(frozen=True)
class Line:
    entry: Entry
    fate: Fate
    reason: str = ""
    # The day that the import takes, and the puzzle that is on the site already.
    day: date | None = None
    existing: Puzzle | None = None
    # How the board is far from its day's recipe, if it is.
    misfit: str = ""

    @property
    def remark(self) -> str:
        return " ".join(filter(None, [self.reason, self.entry.notes, self.misfit]))


@dataclass(frozen=True)
class Plan:
    lines: list[Line]

    @property
    def counts(self) -> Counter[Fate]:
        return Counter(line.fate for line in self.lines)

    @property
    def days_taken(self) -> int:
        return sum(line.day is not None for line in self.lines)

    @property
    def misfits(self) -> list[Line]:
        return [line for line in self.lines if line.misfit]

    @property
    def fingerprint(self) -> str:
        """Changes if the import would now do something else."""
        effects = [(line.fate.value, line.day) for line in self.lines]
        return hashlib.sha256(repr(effects).encode()).hexdigest()


def plan(entries: Sequence[Entry], now: datetime) -> Plan:
    planner = _Planner([entry for entry in entries if not entry.problem], now)
    return Plan([planner.line(entry) for entry in entries])


class _Planner:
    def __init__(self, sound: list[Entry], now: datetime) -> None:
        self.now, self.today = now, days.date_at(now)
        # Of a board's rows, the one that counts is the first with a future date, or the first.
        self.leader: dict[str, Entry] = {}
        for entry in sorted(sound, key=lambda entry: not self._wanted_day(entry)):
            self.leader.setdefault(entry.key, entry)
        dailies = list(Daily.objects.all())
        self.daily_by_key = {daily.key: daily for daily in dailies}
        self.daily_by_day = {daily.date: daily for daily in dailies}
        library = Puzzle.objects.library().defer("solution", "shapes").order_by("-pk")
        self.puzzle_by_key = {
            puzzle.key: puzzle
            for keys in bulk.batches(list(self.leader), 900)
            for puzzle in library.filter(key__in=keys)
        }
        self.pack_keys = schedule.pack_keys()
        self.week = recipes.week()
        self.row_by_day: dict[date, str] = {}

    def line(self, entry: Entry) -> Line:
        if entry.problem:
            return Line(entry, Fate.REFUSED, entry.problem)
        if (leader := self.leader[entry.key]) is not entry:
            return self._repeat(entry, leader)
        daily, day = self.daily_by_key.get(entry.key), self._wanted_day(entry)
        if daily and (day is None or day == daily.date or not self._may_move(daily, day)):
            stays = ", and stays there" if entry.day not in (None, daily.date) else ""
            return self._undated(entry, f"It is the daily of {long_date(daily.date)}{stays}.")
        if day:
            return self._dated(entry, day)
        begun = f"{long_date(entry.day)} has begun, so the date is not used." if entry.day else ""
        return self._undated(entry, begun)

    def _wanted_day(self, entry: Entry) -> date | None:
        return entry.day if entry.day and entry.day > self.today else None

    def _may_move(self, daily: Daily, day: date) -> bool:
        """An old file never undoes what curators have done since."""
        there = self.daily_by_day.get(day)
        is_automatic = not daily.is_curated and daily.date > self.today
        return is_automatic and not (there and there.is_curated)

    def _repeat(self, entry: Entry, leader: Entry) -> Line:
        turned = "" if entry.board == leader.board else ", rotated or reflected"
        same = f"It is the board of row {leader.place}{turned}"
        if self._wanted_day(entry) not in (None, leader.day):
            return Line(entry, Fate.REFUSED, f"{same}, and a board can be a daily only once.")
        return Line(entry, Fate.DUPLICATE, f"{same}.")

    def _undated(self, entry: Entry, reason: str) -> Line:
        if existing := self.puzzle_by_key.get(entry.key):
            reason = f"{_likeness(entry, existing)} {reason}".strip()
            return Line(entry, Fate.PRESENT, reason, existing=existing)
        return Line(entry, Fate.NEW, reason)

    def _dated(self, entry: Entry, day: date) -> Line:
        existing = self.puzzle_by_key.get(entry.key)
        if obstacle := self._obstacle(entry, day, existing):
            return Line(entry, Fate.REFUSED, obstacle)
        self.row_by_day[day] = entry.place
        reasons = [
            _likeness(entry, existing) if existing else "",
            f"It moves from {long_date(old.date)}."
            if (old := self.daily_by_key.get(entry.key))
            else "",
            "It replaces that day's automatic puzzle." if day in self.daily_by_day else "",
        ]
        fate = Fate.SCHEDULED if existing else Fate.NEW
        puzzle = existing or Puzzle(par=entry.par, **entry.board)
        misfit = misfits.how_far(puzzle, self.week[day.weekday()])
        return Line(entry, fate, " ".join(filter(None, reasons)), day, existing, misfit)

    def _obstacle(self, entry: Entry, day: date, existing: Puzzle | None) -> str:
        try:
            curation.require_plannable(day, self.now)
        except RuleError as error:
            return error.detail
        if entry.key in EXAMPLE_KEYS:
            return "The site shows this board as an example, so it cannot have a date."
        if entry.key in self.pack_keys:
            return "It is a pack's board, so it cannot have a date."
        if existing and existing.status == Puzzle.Status.FAILED:
            return f"It is here already, and failed verification: {existing.failure}"
        there = self.daily_by_day.get(day)
        if there and there.is_curated:
            return f"A curator has already chosen another puzzle for {long_date(day)}."
        rival = self.leader.get(there.key) if there else None
        if rival and rival.day == day:
            return f"Row {rival.place} also asks for {long_date(day)}."
        if day in self.row_by_day:
            return f"Row {self.row_by_day[day]} also asks for {long_date(day)}."
        return ""


def _likeness(entry: Entry, existing: Puzzle) -> str:
    """How the site's puzzle differs from the row, since the site's is the one that is kept."""
    remarks = []
    if existing.rows != entry.board["rows"]:
        remarks.append(f"It is a rotation or reflection of {existing}.")
    if existing.review == Puzzle.Review.REJECTED:
        remarks.append("It was rejected earlier.")
    if entry.title not in ("", existing.title) or entry.author not in ("", existing.credit):
        remarks.append("It keeps the title and author that it has here.")
    if entry.curators_note not in ("", existing.note):
        remarks.append("The file's note is not used.")
    return " ".join(remarks)
