"""Getting the database ready before any process starts."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from puzzles.management.migration_state import MigrationState


def migrate() -> Path | None:
    """Bring the database up to date. Returns the copy made of a SQLite file that had to change."""
    state, copy = _migration_state(), None
    if state.applied and state.is_behind and connection.vendor == "sqlite":
        copy = _copy_sqlite(len(state.applied))
    call_command("migrate", interactive=False, verbosity=0)
    _disconnect()
    return copy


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


def _copy_sqlite(applied: int) -> Path:
    # Named for the schema that it holds, so that retrying a failed upgrade cannot fill the disk,
    # nor replace the copy from before the first try with one from halfway through.
    copy = Path(settings.DATA_DIR, f"before-migration-{applied + 1}.sqlite3")
    draft = copy.with_suffix(".draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as target:
            # Unlike a file copy, this includes what is still in the write-ahead log.
            connection.connection.backup(target)
        return draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Not migrating: cannot copy the database to {copy}: {error}") from error


def _disconnect() -> None:
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
