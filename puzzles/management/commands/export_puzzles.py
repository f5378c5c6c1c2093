import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from puzzles.desk.transfer import exporting
from puzzles.desk.transfer.exporting import Scope
from puzzles.desk.transfer.files.writing import FORMATS
from puzzles.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Write the dailies and approved puzzles to a file that import_puzzles reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="Standard output by default.")
        parser.add_argument(
            "--format", choices=list(FORMATS), help="By default the file's extension, or csv."
        )
        parser.add_argument("--only", choices=Scope.values, default=Scope.ALL)

    def handle(self, *args: Any, file: str, format: str | None, only: str, **options: Any) -> None:
        path = Path(file)
        name = format or path.suffix.lower().removeprefix(".") or "csv"
        if name not in FORMATS:
            raise CommandError(
                f"Name a .csv, .json or .jsonl file, not {path.suffix}, or add --format.",
                returncode=2,
            )
        puzzles = exporting.chosen(Scope(only), timezone.now())
        data = FORMATS[name].write(map(exporting.describe, puzzles))
        if file == "-":
            # As bytes, so that the export is UTF-8 whatever the terminal is.
            sys.stdout.buffer.write(data)
            return
        try:
            path.write_bytes(data)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.", returncode=2) from error
        self.stdout.write(f"Puzzles exported to {file}: {len(puzzles):,}.")
