"""Totals kept so that a rank never needs a scan. All can be rebuilt from the attempts."""

from django.conf import settings
from django.db import models

from puzzles.models.daily import Daily


class ScoreCount(models.Model):
    """How many ranked attempts at a daily have one score."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="score_counts")
    score = models.PositiveSmallIntegerField()
    # Signed, because a decrease is written as an insert that adds to the row already there.
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("daily", "score", name="one_count_per_score")]

    def __str__(self) -> str:
        return f"{self.players} scored {self.score}"


class PeriodTotal(models.Model):
    """A player's points in a week, a month or all time. No row means no ranked result."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="totals", db_index=False
    )
    period = models.CharField(max_length=20)
    points = models.PositiveIntegerField()
    days = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("player", "period", name="one_total_per_period")]
        indexes = [models.Index(name="period_table", fields=["period", "-points", "player"])]

    def __str__(self) -> str:
        return f"{self.points} points in {self.period}"


class Streak(models.Model):
    """A player's latest run. Later misses spend its rest days and then end it, with no write."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # 0 when the player gave up on `last_day`, and had no rest day.
    length = models.PositiveIntegerField()
    last_day = models.DateField()
    best = models.PositiveIntegerField()
    # Held at the end of `last_day`.
    rest_days = models.PositiveSmallIntegerField(default=0, db_default=0)
    # A run of an account that is not hidden.
    listed = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(
                name="streak_table",
                fields=["last_day", "-length", "player"],
                condition=models.Q(listed=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.length} days to {self.last_day}"


class Tally(models.Model):
    """How many players have one total in a period, or one length of streak up to a day."""

    table = models.CharField(max_length=20)
    value = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("table", "value", name="one_tally_per_value")]
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.players} on {self.value} in {self.table}"
