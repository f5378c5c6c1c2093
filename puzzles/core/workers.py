"""Whether background work is getting done."""

from datetime import datetime, timedelta

from puzzles.models import Heartbeat

# Four sweeps, so that one long job does not pass for a dead worker.
SILENCE_ALLOWED = timedelta(minutes=2)


def record_heartbeat(now: datetime) -> None:
    Heartbeat.objects.update_or_create(pk=1, defaults={"seen_at": now})


def last_seen() -> datetime | None:
    return Heartbeat.objects.values_list("seen_at", flat=True).first()


def is_recent(seen_at: datetime | None, now: datetime) -> bool:
    return seen_at is not None and now - seen_at <= SILENCE_ALLOWED
