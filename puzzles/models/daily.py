import calendar
from typing import Self

from django.db import models
from django.urls import reverse

from puzzles.models.puzzle import Puzzle


class DailyQuerySet(models.QuerySet["Daily"]):
    def published(self) -> Self:
        return self.filter(number__isnull=False)

    def counting(self) -> Self:
        """The days that tables and streaks are made of."""
        return self.published().filter(voided_at__isnull=True)

    def being_recounted(self) -> Self:
        return self.filter(recount_after__isnull=False)


class Daily(models.Model):
    date = models.DateField(unique=True)
    puzzle = models.OneToOneField(Puzzle, models.PROTECT)
    # A copy of the puzzle's key, so that the database refuses a repeated board.
    key = models.CharField(max_length=32, unique=True, editable=False)
    # Given when the day is published; empty until then.
    number = models.PositiveIntegerField(null=True, unique=True, editable=False)
    is_curated = models.BooleanField("chosen by a curator", default=False, editable=False)
    voided_at = models.DateTimeField(null=True, editable=False)
    void_notice = models.CharField(max_length=200, blank=True, editable=False)
    # After a change to which days count: players with ids above this are still to be recounted.
    recount_after = models.PositiveBigIntegerField(null=True, editable=False)

    objects = DailyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "dailies"
        permissions = [("void_daily", "Can void and restore a published day")]

    def __str__(self) -> str:
        return f"Puzzle {self.number}" if self.number else f"Daily for {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.date])


class Recipe(models.Model):
    """What the scheduler generates for one day of the week."""

    weekday = models.PositiveSmallIntegerField(
        choices=list(enumerate(calendar.day_name)), unique=True
    )
    min_side = models.PositiveSmallIntegerField("smallest side")
    max_side = models.PositiveSmallIntegerField("largest side")
    min_par = models.PositiveSmallIntegerField("lowest par")
    max_par = models.PositiveSmallIntegerField("highest par")
    symmetric = models.BooleanField(default=False)

    class Meta:
        ordering = ["weekday"]

    def __str__(self) -> str:
        return self.get_weekday_display()

    @property
    def summary(self) -> str:
        sizes = dict.fromkeys(f"{side}×{side}" for side in (self.min_side, self.max_side))
        pars = dict.fromkeys(str(par) for par in (self.min_par, self.max_par))
        pattern = ", symmetric" if self.symmetric else ""
        return f"{' to '.join(sizes)}{pattern}, par {'–'.join(pars)}"
