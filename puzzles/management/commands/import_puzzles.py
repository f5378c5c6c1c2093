import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from puzzles.core.errors import RuleError
from puzzles.core.queueing import wake
from puzzles.daily.tasks import verify_pending
from puzzles.desk.transfer import import_plan, importing, pack_files
from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.files.dates import DateOrder
from puzzles.desk.transfer.files.reading import MAX_BYTES, MAX_MEGABYTES, MAX_ROWS
from puzzles.desk.transfer.import_plan import Fate, Line
from puzzles.management.site_command import SiteCommand
from solver.formats.records import FileProblem
from solver.shapes import SHAPES


class Command(SiteCommand):
    help = "Add the puzzles in a workbook, or a CSV, JSON or text file: all of them or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A file, or - for standard input.")
        parser.add_argument(
            "--dry-run", action="store_true", help="List each row's fate, and import nothing."
        )
        parser.add_argument(
            "--dates", choices=[order.value for order in DateOrder], help="How to read 03/04/2031."
        )
        parser.add_argument("--encoding", help="For a file in an old code page, such as cp1251.")
        parser.add_argument("--black", metavar="SYMBOL", help="The symbol that stands for black.")
        parser.add_argument(
            "--wrap", action="store_true", help="Edges wrap, unless a row says otherwise."
        )
        parser.add_argument(
            "--shape", choices=SHAPES, help="What a press turns, unless a row says otherwise."
        )
        parser.add_argument(
            "--pack", action="store_true", help="Make a draft pack of them, and pass over dates."
        )
        parser.add_argument(
            "--no-limit",
            action="store_true",
            help=f"Take a file of more than {MAX_ROWS:,} puzzles or {MAX_MEGABYTES} MB.",
        )

    def handle(self, *args: Any, file: str, dry_run: bool, **given: Any) -> None:
        options = reading.Options(
            dates=given["dates"] and DateOrder(given["dates"]),
            encoding=given["encoding"],
            black=given["black"],
            wrap=given["wrap"],
            shape=given["shape"],
            limited=not given["no_limit"],
            pack=given["pack"],
        )
        try:
            contents = reading.read(_bytes(file, options.limited), options)
        except FileProblem as problem:
            raise CommandError(f"Nothing was imported. {problem}", returncode=2) from problem
        entries = importing.check(contents.rows)
        plan = import_plan.plan(entries, timezone.now())
        every_row = dry_run or given["verbosity"] > 1
        # A reader that stops early, such as `head`, must not stop the import.
        with suppress(BrokenPipeError):
            for notice in contents.notices:
                self.stdout.write(notice)
            self._list(line for line in plan.lines if every_row or _is_remarkable(line))
        made = ""
        try:
            importing.require_sound(plan)
            if options.pack:
                pack_files.require_fits(plan)
            if not dry_run:
                with transaction.atomic():
                    done = importing.apply(entries, timezone.now(), plan.fingerprint)
                    made = _make_pack(done, contents, file) if options.pack else ""
                plan = done.plan
                wake(verify_pending)
        except RuleError as error:
            raise CommandError(error.detail, returncode=2) from error
        self.stdout.write(importing.summary(plan))
        if dry_run:
            self.stdout.write("This was a dry run, so nothing was imported.")
        elif plan.counts[Fate.NEW]:
            self.stdout.write("Imported. The site's worker verifies each new puzzle's par.")
        if made:
            self.stdout.write(made)

    def _list(self, lines: Iterable[Line]) -> None:
        for line in lines:
            entry = line.entry
            facts = [
                entry.board.get("rows"),
                entry.board.get("wrap") and "wrapped",
                entry.shape,
                entry.par and f"par {entry.par}",
                entry.day,
                entry.title and f'"{entry.title}"',
                entry.author and f"by {entry.author}",
                entry.curators_note and f'with the note "{entry.curators_note}"',
            ]
            described = ", ".join(str(fact) for fact in facts if fact)
            sentences = [f"Row {entry.place}: {line.fate.label}.", described and f"{described}."]
            self.stdout.write(" ".join(filter(None, [*sentences, line.remark])))


def _make_pack(done: importing.Imported, contents: reading.PuzzleFile, file: str) -> str:
    title = pack_files.title_for(contents, file)
    pack, is_new = pack_files.make(done, title, contents.pack_description, timezone.now())
    if is_new:
        return f'Made the draft pack "{pack}" ({pack.slug}). Publish it at the desk.'
    return f'The pack "{pack}" ({pack.slug}) has these boards already.'


def _is_remarkable(line: Line) -> bool:
    return bool(line.remark or line.day)


def _bytes(name: str, limited: bool) -> bytes:
    most = MAX_BYTES + 1 if limited else -1
    if name == "-":
        return sys.stdin.buffer.read(most)
    try:
        with Path(name).open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise FileProblem(f"Cannot read {name}: {error.strerror}.") from error
