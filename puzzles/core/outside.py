"""A restored copy has the real site's chats and addresses, so it sends nothing until resumed."""

from datetime import datetime

from puzzles.models.upkeep import SendingPause


def is_paused() -> bool:
    """Every job that `calls_outside` is skipped meanwhile. Any other sender must ask."""
    return SendingPause.objects.exists()


def pause(now: datetime) -> None:
    SendingPause.objects.get_or_create(pk=1, defaults={"since": now})


def resume() -> bool:
    """Says whether sending was paused."""
    deleted, _ = SendingPause.objects.all().delete()
    return bool(deleted)
