"""How the daily backups are going, for the desk, the health check and the privacy page."""

from datetime import datetime, timedelta

from django.conf import settings

from puzzles.models.upkeep import BackupState

DAILY_KEPT, WEEKLY_KEPT = 7, 4
KEPT_FOR = timedelta(days=DAILY_KEPT, weeks=WEEKLY_KEPT)
OVERDUE_AFTER = timedelta(days=2)


def state() -> BackupState:
    return BackupState.objects.first() or BackupState()


def failure(now: datetime, latest: BackupState | None = None) -> str | None:
    """Why the site is not being backed up. None while it is, or if backups are switched off."""
    if settings.BACKUP_DIR is None:
        return None
    latest = latest or state()
    if latest.failure:
        return latest.failure
    if latest.made_at and now - latest.made_at > OVERDUE_AFTER:
        return "No worker has made one for over two days."
    return None


def record_success(now: datetime) -> None:
    BackupState.objects.update_or_create(pk=1, defaults={"made_at": now, "failure": ""})


def record_failure(reason: str) -> None:
    BackupState.objects.update_or_create(pk=1, defaults={"failure": reason})
