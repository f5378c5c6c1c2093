"""Adding a file's puzzles to the library and the calendar, all of them or none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from puzzles.boards import proving
from puzzles.core.errors import Conflict, Invalid
from puzzles.daily import schedule
from puzzles.desk import curation
from puzzles.desk.transfer import import_plan
from puzzles.desk.transfer.files.reading import Row
from puzzles.desk.transfer.import_plan import Entry, Fate, Plan
from puzzles.models import Daily, Puzzle
from puzzles.models.puzzle import MAX_SIDE


@dataclass(frozen=True)
class Imported:
    plan: Plan
    puzzles: list[Puzzle]
    dailies: list[Daily]


def check(rows: Iterable[Row]) -> list[Entry]:
    """Solve every board. This is the slow part, so it comes before any transaction."""
    return [_checked(row) for row in rows]


def apply(entries: Sequence[Entry], now: datetime, expected: str | None = None) -> Imported:
    """`expected` is the fingerprint of the plan that the curator agreed to."""
    with schedule.calendar_lock():
        plan = import_plan.plan(entries, now)
        if expected not in (None, plan.fingerprint):
            raise Conflict(
                "plan_changed", "Nothing was imported: the site has changed since the preview."
            )
        require_sound(plan)
        new = {line.entry.key: line.entry.puzzle for line in plan.lines if line.fate == Fate.NEW}
        Puzzle.objects.bulk_create(new.values(), batch_size=500)
        _lift_automatic_dailies(plan)
        by_day = {line.day: line.existing or new[line.entry.key] for line in plan.lines if line.day}
        dailies = curation.assign_many(by_day, now) if by_day else []
    return Imported(plan, list(new.values()), dailies)


def require_sound(plan: Plan) -> None:
    if refused := [line for line in plan.lines if line.fate == Fate.REFUSED]:
        others = f" ({len(refused):,} rows have problems.)" if refused[1:] else ""
        first = f"Row {refused[0].entry.place}: {refused[0].reason}"
        raise Invalid("bad_rows", f"Nothing was imported. {first}{others}")


def summary(plan: Plan) -> str:
    counts = plan.counts
    parts = {
        "new": counts[Fate.NEW],
        "already here": counts[Fate.PRESENT] + counts[Fate.SCHEDULED],
        "repeated in the file": counts[Fate.DUPLICATE],
        "with problems": counts[Fate.REFUSED],
    }
    listed = ", ".join(f"{count:,} {words}" for words, count in parts.items() if count)
    rows = f"{len(plan.lines):,} row{'' if len(plan.lines) == 1 else 's'}"
    taken = plan.days_taken
    dated = f" {taken:,} {'takes' if taken == 1 else 'take'} a day." if taken else ""
    return f"{rows}: {listed or 'nothing to add'}.{dated}"


def _checked(row: Row) -> Entry:
    board, par, notes = row.board, None, [*row.notes]
    problem, code = row.problem, row.problem_code
    if board is not None:
        try:
            par = proving.require_playable(board).length
        except Invalid as error:
            problem, code = error.detail, error.code
    if par is not None and row.claimed_par not in (None, par):
        notes.append(f"The file says par {row.claimed_par}, but it is {par}.")
    fits = board is not None and max(board.width, board.height) <= MAX_SIDE
    fields = proving.board_fields(board) if board is not None and fits else {}
    return Entry(
        number=row.number,
        board=fields,
        par=par,
        day=row.day,
        title=row.title,
        author=row.author,
        notes=" ".join(notes),
        problem=problem,
        problem_code=code,
        sheet=row.sheet,
        curators_note=row.curators_note,
    )


def _lift_automatic_dailies(plan: Plan) -> None:
    """An automatic puzzle is deleted with its day, but not one that the file names."""
    taken = {line.day for line in plan.lines if line.day}
    named = {line.entry.key: line for line in plan.lines if line.existing}
    automatic = Daily.objects.filter(is_curated=False, number=None)
    lifted = [
        daily.pk
        for daily in automatic
        if daily.key in named and (named[daily.key].day or daily.date in taken)
    ]
    Daily.objects.filter(pk__in=lifted).delete()
