import threading
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from puzzles.core.pauses import RetryPause
from puzzles.core.queueing import periodic
from tokenflip_site.backups import automatic

# A try can write a whole backup before it fails, so it is not repeated every minute.
_after_a_failure = RetryPause(10 * 60)


@periodic(timedelta(minutes=1), name="tokenflip_site.tasks.back_up")
def back_up() -> None:
    """In a thread, so that a large site's backup holds up no other job and has no time limit."""
    if (folder := settings.BACKUP_DIR) and not _after_a_failure.is_on:
        threading.Thread(target=_make_daily, args=[folder], name="backup", daemon=True).start()


def _make_daily(folder: Path) -> None:
    try:
        if not automatic.make_daily(folder, timezone.now()):
            _after_a_failure.begin()
    finally:
        connection.close()
