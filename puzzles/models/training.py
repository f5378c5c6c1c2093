from django.conf import settings
from django.db import models
from django.db.models import Q

from puzzles.models.attempt import Attempt
from puzzles.models.puzzle import TECHNIQUE_CHOICES, Puzzle


class Rated(models.Model):
    """A Glicko-2 rating, and how many results it rests on."""

    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    played = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class PlayerRating(Rated):
    """Made by a player's first result."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating")
    # How far below their rating this player's boards are chosen.
    ease = models.FloatField()
    rated_at = models.DateTimeField()
    # Derived from a long history's encounters, by `training.summary`.
    summary = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f}"


class PoolBoard(Rated):
    """A board that all players share. It repeats the puzzle's fields that boards are chosen by."""

    puzzle = models.OneToOneField(Puzzle, models.PROTECT, related_name="pool_board")
    key = models.CharField(max_length=32, unique=True)
    technique = models.CharField(max_length=12, choices=TECHNIQUE_CHOICES)
    symmetric = models.BooleanField()
    level = models.CharField(max_length=40)

    class Meta:
        indexes = [
            models.Index(name="pool_by_rating", fields=["rating"]),
            models.Index(name="pool_by_technique", fields=["technique", "rating"]),
            models.Index(name="symmetric_pool", fields=["rating"], condition=Q(symmetric=True)),
            models.Index(name="unplayed_pool", fields=["level"], condition=Q(played=0)),
        ]

    def __str__(self) -> str:
        return f"{self.level}: {self.rating:.0f}"


class Encounter(models.Model):
    """A player met a pool board. It closes with a result, or is set aside without one."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="encounters", db_index=False
    )
    board = models.ForeignKey(PoolBoard, models.PROTECT, related_name="encounters")
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="encounter")
    is_open = models.BooleanField(default=True)
    # 1, 0.5 or 0. The three that follow are set with it.
    outcome = models.FloatField(null=True)
    rating_before = models.FloatField(null=True)
    rating_after = models.FloatField(null=True)
    rated_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(name="encounters_in_order", fields=["player", "id"])]
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="a_board_is_met_once"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(is_open=True), name="one_open_encounter"
            ),
            models.CheckConstraint(
                name="open_encounters_have_no_outcome",
                condition=Q(is_open=False) | Q(outcome__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.board}"

    @property
    def change(self) -> int:
        """Between the rounded ratings, so that the figures on a page add up."""
        return round(self.rating_after or 0) - round(self.rating_before or 0)
