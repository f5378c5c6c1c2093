"""What the site records about its own running."""

from django.db import models


class SendingPause(models.Model):
    """A single row, there from a restore until someone resumes sending."""

    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sending paused since {self.since}"


class BackupState(models.Model):
    """A single row: how the daily backups are going."""

    made_at = models.DateTimeField(null=True)
    # Why the latest try failed. Empty if it did not.
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Backup made at {self.made_at}"


class TimeZoneUse(models.Model):
    """A time zone that the site has run in. Each lasts until the next row's `since`."""

    zone = models.CharField(max_length=100)
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.zone} since {self.since}"
