from django.conf import settings
from django.db import models

MAX_ENDPOINT_LENGTH = 2000


class Reminder(models.Model):
    """One browser's subscription to the daily reminder."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reminders")
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    # The browser's keys, to which each message is encrypted.
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    hour = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64)
    # Push services ask who is sending, and a worker has no request to tell it.
    site_host = models.CharField(max_length=255)
    # A random name that the browser's session also holds. Empty if a token asked.
    device = models.CharField(max_length=32, blank=True, db_index=True)
    # The player's session hash. It differs once a new password has signed the device out.
    sign_in = models.CharField(max_length=128)
    asked_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True)
    sent_at = models.DateTimeField(null=True)
    sent_since_visit = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Reminder at {self.hour}:00 in {self.time_zone}"


class PushKey(models.Model):
    """The one key that signs reminders. Every subscription is tied to it, so backups hold it."""

    private = models.CharField(max_length=100)
    public = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.public
