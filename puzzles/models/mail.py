"""Mail that the site owes, and how its last try went."""

from django.db import models

from puzzles.models.owed import OwedCall

MAX_DESTINATION_LENGTH = 200


class ResetRequest(OwedCall):
    """An address that has asked for a reset link. The link is made at sending, and never stored."""

    email = models.EmailField(unique=True)
    site_url = models.TextField()
    # The path that the visitor was on their way to.
    destination = models.CharField(max_length=MAX_DESTINATION_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"Reset asked for at {self.asked_at}"


class ConfirmationRequest(OwedCall):
    """An address that is owed the link that confirms it."""

    address = models.OneToOneField("account.EmailAddress", models.CASCADE, related_name="+")
    site_url = models.TextField()

    def __str__(self) -> str:
        return f"Confirmation asked for at {self.asked_at}"


class MailFault(models.Model):
    """A single row, for as long as the mail server fails."""

    reason = models.CharField(max_length=200)
    # The server let the site in and then refused the mail, so connecting again proves nothing.
    after_connecting = models.BooleanField()

    def __str__(self) -> str:
        return self.reason
