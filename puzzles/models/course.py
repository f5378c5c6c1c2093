from django.conf import settings
from django.db import models

from puzzles.models.attempt import Attempt


class LessonStep(models.Model):
    """A lesson's teaching or one of its drills, done. Rows are only added, so none is undone."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lesson_steps", db_index=False
    )
    lesson = models.CharField(max_length=40)
    step = models.PositiveSmallIntegerField()
    done_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "lesson", "step"], name="one_row_per_step")
        ]

    def __str__(self) -> str:
        return f"Step {self.step} of {self.lesson}"


class Drill(models.Model):
    """Says that a practice attempt is a try at one of a lesson's drills."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="drill")
    lesson = models.CharField(max_length=40)
    number = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Drill {self.number} of {self.lesson}"
