"""A pack as a file, and a file as a pack."""

from datetime import datetime
from pathlib import PurePath

from puzzles.core.errors import Invalid
from puzzles.desk.transfer import exporting
from puzzles.desk.transfer.files.reading import MAX_TEXT_LENGTH, PuzzleFile
from puzzles.desk.transfer.files.writing import COLUMNS, FORMATS
from puzzles.desk.transfer.import_plan import Fate, Plan
from puzzles.desk.transfer.importing import Imported
from puzzles.models.packs import MAX_BOARDS, Pack
from puzzles.packs import editing

# The note comes last, so that the columns of earlier releases keep their places.
PACK_COLUMNS = (
    *(column for column in COLUMNS if column not in ("date", "public_note")),
    *("pack", "pack_description", "public_note"),
)


def write(pack: Pack, extension: str) -> bytes:
    """An ordinary export in the pack's order, so whatever reads puzzles reads this too."""
    rows = [exporting.describe(puzzle) | {"pack": pack.title} for puzzle in pack.puzzles()]
    if not rows:
        raise Invalid("empty_pack", "This pack has no boards to export.")
    rows[0]["pack_description"] = pack.description
    return FORMATS[extension].write(rows, PACK_COLUMNS)


def title_for(contents: PuzzleFile, file_name: str) -> str:
    stem = " ".join(PurePath(file_name).stem.replace("_", " ").split())
    is_name = stem.isprintable() and stem not in ("", "-")
    return contents.pack_title or (stem[:MAX_TEXT_LENGTH] if is_name else "Imported pack")


def size_problem(plan: Plan) -> str:
    boards = len(plan.lines) - plan.counts[Fate.DUPLICATE]
    if 1 <= boards <= MAX_BOARDS:
        return ""
    return f"A pack holds 1 to {MAX_BOARDS} boards, and this file has {boards:,}."


def require_fits(plan: Plan) -> None:
    if problem := size_problem(plan):
        raise Invalid("pack_size", f"Nothing was imported. {problem}")


def make(done: Imported, title: str, description: str, now: datetime) -> tuple[Pack, bool]:
    """A draft of the file's boards in the file's order, and whether it is new.

    Call it in the import's transaction. An import that is repeated makes no second pack.
    """
    require_fits(done.plan)
    new = {puzzle.key: puzzle for puzzle in done.puzzles}
    lines = [line for line in done.plan.lines if line.fate != Fate.DUPLICATE]
    puzzles = [line.existing or new[line.entry.key] for line in lines]
    for pack in Pack.objects.filter(title=title, description=description):
        if [one.key for one in pack.puzzles()] == [one.key for one in puzzles]:
            return pack, False
    return editing.create(title, description, puzzles, now), True
