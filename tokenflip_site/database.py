"""Getting the database ready before any process starts."""

import logging

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from puzzles.management.migration_state import MigrationState
from tokenflip_site.backups import secret

logger = logging.getLogger(__name__)


def migrate() -> None:
    _migration_state()
    call_command("migrate", interactive=False, verbosity=0)
    _report_a_lost_key()
    _disconnect()


def require_migrated() -> None:
    if _migration_state().is_behind:
        raise CommandError("The database is not up to date. Run: tokenflip migrate", returncode=2)
    _report_a_lost_key()
    _disconnect()


def _report_a_lost_key() -> None:
    """The site still starts, since a database that was copied alone must open."""
    if secret.is_lost():
        logger.error(
            "The key in %s did not sign this database's sessions, so everyone is signed out and "
            "guests cannot reach their games. Stop the site and put the old key back. A generated "
            "key is in every earlier backup: gzip -dc FILE | head -1",
            settings.DATA_DIR / "secret_key",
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
