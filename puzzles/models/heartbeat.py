from django.db import models


class Heartbeat(models.Model):
    """A single row: when a worker last ran the sweep."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Worker seen at {self.seen_at}"
