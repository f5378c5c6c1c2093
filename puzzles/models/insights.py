"""Totals that a worker keeps for the desk's front page. None points at a player."""

from django.db import models

from puzzles.models.puzzle import TECHNIQUE_CHOICES


class DayTotal(models.Model):
    """One day's play. It is counted afresh until the day has closed, and never after."""

    date = models.DateField(unique=True)
    counted_at = models.DateTimeField(null=True)
    is_final = models.BooleanField(default=False)

    players = models.PositiveIntegerField(default=0)
    newcomers = models.PositiveIntegerField(default=0)
    # Yesterday's newcomers who played today.
    back_next_day = models.PositiveIntegerField(default=0)
    # Last week's newcomers who played today, for the first time this week.
    back_next_week = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)

    # First attempts at the day's daily.
    tries = models.PositiveIntegerField(default=0)
    give_ups = models.PositiveIntegerField(default=0)
    at_par = models.PositiveIntegerField(default=0)
    # The sum of par ÷ score over the solves that had no help.
    efficiency = models.FloatField(default=0)

    # What accounts deleted before the last count add to the figures above, and how many they were.
    departed = models.JSONField(default=dict)
    departures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Play on {self.date}"


class TrainingTotal(models.Model):
    """How the training boards of one technique have turned out, as ratings."""

    technique = models.CharField(max_length=12, choices=TECHNIQUE_CHOICES, unique=True)
    results = models.PositiveIntegerField()
    # How many boards' worth of settled ratings those results amount to.
    evidence = models.FloatField()
    predicted = models.FloatField()
    observed = models.FloatField()

    def __str__(self) -> str:
        return f"Training on {self.technique}"
