"""What only a class knows about an account that its teachers made."""

from django.conf import settings
from django.db import models

from puzzles.models.league import League

MAX_NAME_LENGTH = 60


class Pupil(models.Model):
    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="pupil"
    )
    league = models.ForeignKey(League, models.CASCADE, related_name="pupils", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.CharField(max_length=3 * MAX_NAME_LENGTH)
    code_digest = models.CharField(max_length=64, unique=True)
    # Counts the cards made, so that a form which is sent twice cannot end the card it just made.
    card_number = models.PositiveIntegerField(default=1)
    # A teacher has offered the account. It is the pupil's once they choose a name and password.
    is_offered = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "name_key"], name="one_pupil_a_name")
        ]

    def __str__(self) -> str:
        # Not the child's name, since Django puts this in logs and on the admin's pages.
        return f"Pupil {self.pk}"
