"""Making a backup of a site that may be running."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from tokenflip_site.backups import archive, secret, tables
from tokenflip_site.backups.archive import BackupError, Header, Rows, Table
from tokenflip_site.backups.schema import Schema

# What a backup leaves free for the database and the logs. A small disk keeps a tenth.
RESERVE_BYTES = 200_000_000


def back_up(path: Path, now: datetime) -> Counter[str]:
    """Write the site as it stood at one instant. Returns the number of rows in each table."""
    counts: Counter[str] = Counter()
    try:
        _require_replaceable(path)
        with _snapshot():
            schema = Schema.of_database()
            if not schema.migrations:
                raise BackupError(
                    "There is no site in this database. Check TOKENFLIP_DATA_DIR and DATABASE_URL."
                )
            header = Header(
                release=version("tokenflip"),
                created_at=now.isoformat(),
                time_zone=settings.TIME_ZONE,
                migrations=schema.names,
                secret_key=secret.generated_key(),
                secret_key_digest=secret.digest(),
            )
            rows = _while_there_is_room(path.resolve().parent, tables.dump(schema.models(), counts))
            archive.write(path.resolve(), header, rows)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    return counts


def require_room(folder: Path, wanted: int = 0) -> None:
    disk = shutil.disk_usage(folder)
    needed = wanted + min(RESERVE_BYTES, disk.total // 10)
    if disk.free < needed:
        raise BackupError(
            f"There is too little room in {folder}: {disk.free // 10**6:,} MB is free, and a "
            f"backup needs at least {needed // 10**6:,} MB, so as to leave some for the site."
        )


def _while_there_is_room(folder: Path, items: Iterable[Table | Rows]) -> Iterator[Table | Rows]:
    for item in items:
        require_room(folder)
        yield item


def summary(counts: Counter[str]) -> str:
    named = {
        "players": "players_player",
        "puzzles": "puzzles_puzzle",
        "attempts": "puzzles_attempt",
    }
    parts = ", ".join(f"{word}: {counts[table]:,}" for word, table in named.items())
    return f"{counts.total():,} rows ({parts})"


def lift_time_limits() -> None:
    """For this PostgreSQL transaction, whose statements outlast any request's."""
    with connection.cursor() as cursor:
        for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
            cursor.execute(f"SET LOCAL {limit} = 0")


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise BackupError(f"{path} is a folder. Name a file, such as {path / 'site.backup'}.")
    if path.exists() and not (
        path.is_file() and (path.stat().st_size == 0 or archive.is_backup(path))
    ):
        raise BackupError(f"{path} exists and is not a backup, so it is left alone.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """One transaction that sees no later commit and holds up no writer."""
    if connection.vendor == "postgresql":
        with _server_side_cursors(), transaction.atomic(durable=True):
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            lift_time_limits()
            yield
        return
    # atomic() would begin IMMEDIATE, and keep every player waiting for the write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _server_side_cursors() -> Iterator[None]:
    """They keep memory flat. They are off for PgBouncer, which allows them in a transaction."""
    shared = connection.settings_dict
    # A copy, because other threads' connections have the same dictionary.
    connection.settings_dict = shared | {"DISABLE_SERVER_SIDE_CURSORS": False}
    try:
        yield
    finally:
        connection.settings_dict = shared
