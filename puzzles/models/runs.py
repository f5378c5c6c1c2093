import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import pgettext_lazy

from puzzles.models.attempt import Attempt
from puzzles.models.puzzle import Puzzle

# For a press that was made in time, and is still on its way.
GRACE = timedelta(seconds=2)


class Run(models.Model):
    """One player's way through an ordered list of boards. Its `kind` names its rules."""

    class State(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        ENDED = "ended"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs", db_index=False
    )
    kind = models.CharField(max_length=10)
    # Empty while it waits for someone to start it.
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    # Set once the result is final. For a run out of time, that is when someone next looks.
    ended_at = models.DateTimeField(null=True)
    # The number of the board in play, from 1.
    current = models.PositiveIntegerField(default=1)
    score = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(name="runs_by_player", fields=["player", "kind", "starts_at", "score"]),
            models.Index(name="open_runs", fields=["ends_at"], condition=Q(ended_at=None)),
        ]

    def __str__(self) -> str:
        return f"{self.player}'s {self.kind}"

    def state_at(self, now: datetime) -> "Run.State":
        if self.ended_at or (self.ends_at and now >= self.ends_at):
            return self.State.ENDED
        return (
            self.State.PLAYING if self.starts_at and now >= self.starts_at else self.State.WAITING
        )


class RunBoard(models.Model):
    """A place in a run's list. It gains its attempt when the player may see it."""

    class Outcome(models.TextChoices):
        CLEARED = "cleared", pgettext_lazy("how one board ended", "Cleared")
        MISSED = "missed", pgettext_lazy("how one board ended", "Missed")
        # It was in play when the run ended.
        UNFINISHED = "unfinished", pgettext_lazy("how one board ended", "Unfinished")

    run = models.ForeignKey(Run, models.CASCADE, related_name="boards", db_index=False)
    number = models.PositiveIntegerField()
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+")
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="run_board")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_board_a_place")]
        indexes = [models.Index(name="unplayed_boards", fields=["run"], condition=Q(outcome=""))]

    def __str__(self) -> str:
        return f"Board {self.number} of {self.run}"
