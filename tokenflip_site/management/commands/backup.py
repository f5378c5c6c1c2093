from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from solver.management.base import TerminalCommand
from tokenflip_site.backups import saving
from tokenflip_site.backups.archive import BackupError


class Command(TerminalCommand):
    help = "Write all of the site's data to one file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="An earlier backup of this name is replaced.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            counts = saving.back_up(file, timezone.now())
        except BackupError as error:
            raise CommandError(str(error), returncode=2) from error
        except DatabaseError as error:
            reason = " ".join(str(error).split())
            raise CommandError(f"No backup was made. The database said: {reason}") from error
        self.stdout.write(f"Saved {saving.summary(counts)} to {file}.")
