from django.db import models

from puzzles.models.puzzle import Puzzle


class PracticeBoard(models.Model):
    """A generated practice puzzle, with the order that it fills, so that another can follow."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, related_name="practice")
    order = models.CharField(max_length=200)
    in_stock = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="practice_stock", fields=["order"], condition=models.Q(in_stock=True))
        ]

    def __str__(self) -> str:
        return self.order
