from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.utils import timezone

from puzzles.management.migration_state import MigrationState
from tokenflip_site.backups import automatic
from tokenflip_site.backups.archive import BackupError


class Command(migrate.Command):
    help = "Update the database, after backing it up if it has to change."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Make no backup first.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["no_backup"] or options["plan"] or options["check_unapplied"]):
            state = MigrationState.read()
            # Naming a migration can undo later ones, even in a database that is up to date.
            if state.applied and (state.is_behind or options["migration_name"]):
                self._back_up(len(state.applied))
        super().handle(*args, **options)
        # SQLite makes its files readable by all, and an operator's own folder may be open too.
        for file in settings.DATA_DIR.glob("tokenflip.sqlite3*"):
            with suppress(OSError):
                file.chmod(0o600)

    def _back_up(self, applied: int) -> None:
        try:
            path = automatic.make_before_migration(applied, timezone.now())
        except BackupError as error:
            raise CommandError(
                f"Nothing was migrated, because no backup could be made first. {error} "
                "To go on without one, run: tokenflip migrate --no-backup",
                returncode=2,
            ) from error
        self.stdout.write(f"The database is about to be upgraded. It is backed up as {path}")
