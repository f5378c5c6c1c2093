"""Getting the database ready before any process starts."""

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from puzzles.management.migration_state import MigrationState


def migrate() -> None:
    _migration_state()
    call_command("migrate", interactive=False, verbosity=0)
    _disconnect()


def require_migrated() -> None:
    state = _migration_state()
    _disconnect()
    if state.is_behind:
        raise CommandError("The database is not up to date. Run: tokenflip migrate", returncode=2)


def _migration_state() -> MigrationState:
    try:
        if connection.vendor == "postgresql":
            # The pool would say only that it timed out, and not why.
            psycopg.connect(**connection.get_connection_params()).close()
        state = MigrationState.read()
    except (DatabaseError, psycopg.Error) as error:
        setting = "DATABASE_URL"
        if (name := connection.settings_dict["NAME"]) == settings.DATA_DIR / "tokenflip.sqlite3":
            setting = "TOKENFLIP_DATA_DIR"
        reason = str(error).strip().partition("\n")[0]
        raise CommandError(f"{setting}: cannot open {name}: {reason}", returncode=2) from error
    state.refuse_if_newer()
    return state


def _disconnect() -> None:
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
