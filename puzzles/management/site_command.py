from typing import Any

from django.core.management import CommandError, call_command
from django.db import DatabaseError

from puzzles.core import zones
from puzzles.management.migration_state import MigrationState
from solver.management.base import TerminalCommand


class SiteCommand(TerminalCommand):
    """A command that may be the first thing run on a site."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            _require_tables()
            zones.load()
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"The database said: {' '.join(str(error).split())}") from error


def _require_tables() -> None:
    state = MigrationState.read()
    if not state.applied:
        call_command("migrate", interactive=False, verbosity=0)
        return
    state.refuse_if_newer()
    if state.is_behind:
        # Other processes may still be running the earlier release.
        raise CommandError(
            "The database is from an earlier release. Run tokenflip serve or migrate first.",
            returncode=2,
        )
