"""The backups that nobody has to remember: one each day, and one before a migration."""

import fcntl
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError

from puzzles.core import backups, days
from tokenflip_site.backups import archive, saving
from tokenflip_site.backups.archive import BackupError

logger = logging.getLogger(__name__)

_DAILY_NAME = re.compile(r"daily-(\d{4}-\d\d-\d\d)-\d{6}\.backup")


def make_daily(folder: Path, now: datetime) -> bool:
    """Make today's backup unless there is one. False after a failure, which is recorded."""
    today = days.date_at(now)
    try:
        with _held(folder):
            state = backups.state()
            # The database may have come from a restore, and the folder may have been emptied.
            is_recorded = state.made_at is not None and days.date_at(state.made_at) == today
            if is_recorded and not state.failure and today in _dailies(folder).values():
                return True
            dailies = _dailies(folder)
            expected = max(dailies).stat().st_size if dailies else 0
            saving.require_room(folder, expected)
            path = folder / f"daily-{today}-{now:%H%M%S}.backup"
            _save_verified(path, now)
            _rotate(folder, now)
        backups.record_success(now)
    except BlockingIOError:
        # Another worker is making it.
        return True
    except (OperationalError, InterfaceError):
        logger.warning("The database is away, so the daily backup waits.")
        return True
    except (BackupError, OSError, Error) as error:
        reason = _in_words(error, folder)
        logger.error("The daily backup failed, and the earlier ones are kept. %s", reason)
        backups.record_failure(reason)
        return False
    logger.info("Saved the daily backup as %s", path)
    return True


def make_before_migration(applied: int, now: datetime) -> Path:
    folder: Path = settings.BACKUP_DIR or settings.DATA_DIR
    # Named for its schema, so that retrying a failed upgrade neither fills the disk nor replaces
    # the backup from before the first try.
    path = folder / f"before-migration-{applied + 1}.backup"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _save_verified(path, now)
    except (OSError, Error) as error:
        raise BackupError(_in_words(error, folder)) from error
    return path


def dates_to_keep(dates: set[date], today: date) -> set[date]:
    """The newest days, then the first of each of the weeks before them.

    They are counted, and not aged, so a site that was off for months loses none at once.
    """
    # A date ahead of today came from a wrong clock, and must not push a real one out.
    past = sorted((day for day in dates if day <= today), reverse=True)
    first_of_week = {day.isocalendar()[:2]: day for day in past}
    weekly = [day for day in past[backups.DAILY_KEPT :] if day in first_of_week.values()]
    return {*past[: backups.DAILY_KEPT], *weekly[: backups.WEEKLY_KEPT], *(dates - {*past})}


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / ".lock").touch(mode=0o600)
    with (folder / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # A worker that is stopped in the middle of a backup leaves its draft.
        for draft in folder.glob(".daily-*.part"):
            draft.unlink()
        yield


def _save_verified(path: Path, now: datetime) -> None:
    saving.back_up(path, now)
    try:
        archive.verify(path)
    except BackupError:
        path.unlink()
        raise


def _dailies(folder: Path) -> dict[Path, date]:
    matches = ((path, _DAILY_NAME.fullmatch(path.name)) for path in folder.iterdir())
    return {path: date.fromisoformat(match[1]) for path, match in matches if match}


def _rotate(folder: Path, now: datetime) -> None:
    dailies = _dailies(folder)
    kept = dates_to_keep(set(dailies.values()), days.date_at(now))
    for path, day in dailies.items():
        if day not in kept:
            path.unlink()
    for path in folder.glob("before-migration-*.backup"):
        if path.stat().st_mtime < (now - backups.KEPT_FOR).timestamp():
            path.unlink()


def _in_words(error: Exception, folder: Path) -> str:
    if isinstance(error, OSError):
        return f"Cannot write to {folder}: {error.strerror}. Check TOKENFLIP_BACKUP_DIR."
    if isinstance(error, Error):
        return f"The database said: {' '.join(str(error).split())}"
    return str(error)
