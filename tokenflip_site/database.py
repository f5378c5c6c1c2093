"""Getting the database ready before any process starts."""

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from puzzles.core import outside
from puzzles.management.migration_state import MigrationState
from tokenflip_site.backups import secret


def migrate() -> None:
    _migration_state()
    call_command("migrate", interactive=False, verbosity=0)
    require_own_key()
    _disconnect()


def require_migrated() -> None:
    if _migration_state().is_behind:
        raise CommandError("The database is not up to date. Run: tokenflip migrate", returncode=2)
    require_own_key()
    _disconnect()


def require_own_key() -> None:
    """A restored copy that is only being tried can start with any key."""
    if secret.is_lost() and not outside.is_paused():
        raise CommandError(
            f"The key in {settings.DATA_DIR / 'secret_key'} is not the one that this database's "
            "players signed in with. Starting would sign everyone out, and guests would lose "
            "their games. Put the old key in that file or in TOKENFLIP_SECRET_KEY. A generated key "
            "is in every earlier backup: gzip -dc FILE | head -1. If it is gone for good, set "
            "TOKENFLIP_SECRET_KEY to a new one.",
            returncode=2,
        )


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
