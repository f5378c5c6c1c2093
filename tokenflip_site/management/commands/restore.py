from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from solver.management.base import TerminalCommand
from tokenflip_site.backups import restoring, saving
from tokenflip_site.backups.archive import BackupError


class Command(TerminalCommand):
    help = "Replace the site's data with a backup's. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="Replace a site that has players or curated puzzles, after backing it up.",
        )
        parser.add_argument(
            "--resume-sending",
            action="store_true",
            help="This copy is the real site, so let it send mail, chat posts and reminders.",
        )

    def handle(
        self, *args: Any, file: Path, overwrite: bool, resume_sending: bool, **options: Any
    ) -> None:
        try:
            restored = restoring.restore(
                file, timezone.now(), overwrite=overwrite, resume_sending=resume_sending
            )
        except BackupError as error:
            raise CommandError(f"Nothing was restored. {error}", returncode=2) from error
        except DatabaseError as error:
            reason = " ".join(str(error).split())
            raise CommandError(f"Nothing was restored. The database said: {reason}") from error
        made = datetime.fromisoformat(restored.header.created_at)
        self.stdout.write(
            f"Restored {saving.summary(restored.counts)}, saved on {made:%Y-%m-%d at %H:%M %Z} "
            f"by Token Flip {restored.header.release}."
        )
        if restored.previous:
            self.stdout.write(f"The data that was here is in {restored.previous}.")
        if not resume_sending:
            self.stdout.write(
                "Mail, chat posts and reminders are paused. If this copy is the real site, resume "
                "them on the desk's front page, or restore with --resume-sending."
            )
        for warning in restored.warnings:
            self.stderr.write(warning, self.style.WARNING)
