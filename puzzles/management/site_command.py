import io
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


class SiteCommand(BaseCommand):
    """A command that may be the first thing run on a site, and that prints people's text."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            _require_tables()
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"The database said: {' '.join(str(error).split())}") from error


def _require_tables() -> None:
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        call_command("migrate", interactive=False, verbosity=0)
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        # An upgrade is left to serve, which copies the database first.
        raise CommandError(
            "The database is from an earlier release. Run tokenflip serve or migrate first.",
            returncode=2,
        )
