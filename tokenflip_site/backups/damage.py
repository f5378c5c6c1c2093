"""A corrupt SQLite file, which is when a backup is needed most."""

import sqlite3
from datetime import datetime
from pathlib import Path

from django.db import DatabaseError, connection


def is_damaged() -> bool:
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except DatabaseError as error:
        # Only the low byte names the kind of failure. A locked file is not a damaged one.
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        raise


def move_aside(now: datetime) -> Path:
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    kept = database.with_name(f"damaged-{now:%Y%m%d-%H%M%S-%f}.sqlite3")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    return kept
