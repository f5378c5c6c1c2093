import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from puzzles.core.errors import RuleError
from puzzles.desk.transfer import exporting, pack_files
from puzzles.desk.transfer.exporting import Scope
from puzzles.desk.transfer.files.writing import FORMATS
from puzzles.management.site_command import SiteCommand
from puzzles.models.packs import Pack


class Command(SiteCommand):
    help = "Write the dailies and approved puzzles to a file that import_puzzles reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="Standard output by default.")
        parser.add_argument(
            "--format", choices=list(FORMATS), help="By default the file's extension, or csv."
        )
        chosen = parser.add_mutually_exclusive_group()
        chosen.add_argument("--only", choices=Scope.values, default=Scope.ALL)
        chosen.add_argument("--pack", metavar="SLUG", help="One pack, with its title and order.")

    def handle(self, *args: Any, file: str, format: str | None, only: str, **options: Any) -> None:
        path = Path(file)
        name = format or path.suffix.lower().removeprefix(".") or "csv"
        if name not in FORMATS:
            raise CommandError(
                f"Name a .csv, .json or .jsonl file, not {path.suffix}, or add --format.",
                returncode=2,
            )
        if options["pack"] is None:
            puzzles = exporting.chosen(Scope(only), timezone.now())
            data = FORMATS[name].write(map(exporting.describe, puzzles))
        else:
            puzzles = (pack := _pack(options["pack"])).puzzles()
            try:
                data = pack_files.write(pack, name)
            except RuleError as error:
                raise CommandError(error.detail, returncode=2) from error
        if file == "-":
            # As bytes, so that the export is UTF-8 whatever the terminal is.
            sys.stdout.buffer.write(data)
            return
        try:
            path.write_bytes(data)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.", returncode=2) from error
        self.stdout.write(f"Puzzles exported to {file}: {len(puzzles):,}.")


def _pack(slug: str) -> Pack:
    by_slug = Pack.objects.in_bulk(field_name="slug")
    if slug not in by_slug:
        known = f"The packs are: {', '.join(by_slug)}." if by_slug else "There are none."
        raise CommandError(f"There is no pack named {slug!r}. {known}", returncode=2)
    return by_slug[slug]
