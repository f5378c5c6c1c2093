import calendar
from datetime import date
from functools import lru_cache
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from puzzles.models.puzzle import SHAPE_CHOICES, TECHNIQUE_CHOICES, Puzzle

OTHER_SHAPES = "others"


@lru_cache(maxsize=1024)
def _address_of(day: date) -> str:
    """Every result links to each day of its week."""
    return reverse("daily", args=[day])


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
    # False if a release with no rest days published it, so that old streaks stay as they were.
    earns_rest_days = models.BooleanField(default=True, db_default=True, editable=False)
    # After a change to which days count: players with ids above this are still to be recounted.
    recount_after = models.PositiveBigIntegerField(null=True, editable=False)

    objects = DailyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "dailies"
        permissions = [("void_daily", "Can void and restore a published day")]

    def __str__(self) -> str:
        if not self.number:
            return f"Daily for {self.date}"
        # Translators: The name of a daily puzzle, such as "Puzzle 12".
        return gettext("Puzzle %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return _address_of(self.date)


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
    picture = models.BooleanField("a picture", default=False, db_default=False)
    min_technique = models.CharField(
        "simplest technique", max_length=12, choices=TECHNIQUE_CHOICES, default="crosses"
    )
    max_technique = models.CharField(
        "hardest technique", max_length=12, choices=TECHNIQUE_CHOICES, default="deep"
    )
    holes = models.PositiveSmallIntegerField(default=0)
    wrap = models.BooleanField("wrapped edges", default=False)
    shape = models.CharField(
        max_length=10,
        choices=[*SHAPE_CHOICES, (OTHER_SHAPES, "Others in turn")],
        default="cross",
    )
    twists_in_turn = models.BooleanField("one twist a week, in turn", default=False)

    class Meta:
        ordering = ["weekday"]

    def __str__(self) -> str:
        return self.get_weekday_display()

    @property
    def techniques(self) -> list[str]:
        names = [name for name, _ in TECHNIQUE_CHOICES]
        return names[names.index(self.min_technique) : names.index(self.max_technique) + 1]

    @property
    def allows_any_technique(self) -> bool:
        return len(self.techniques) == len(TECHNIQUE_CHOICES)

    @property
    def summary(self) -> str:
        sizes = dict.fromkeys(f"{side}×{side}" for side in (self.min_side, self.max_side))
        pars = dict.fromkeys(str(par) for par in (self.min_par, self.max_par))
        pattern = ", symmetric" * self.symmetric + ", a picture" * self.picture
        parts = [f"{' to '.join(sizes)}{pattern}, par {'–'.join(pars)}"]
        if not self.allows_any_technique:
            ends = (self.get_min_technique_display(), self.get_max_technique_display())
            parts.append(" to ".join(dict.fromkeys(ends)).lower())
        twists = []
        if self.holes:
            twists.append("1 hole" if self.holes == 1 else f"{self.holes} holes")
        if self.wrap:
            twists.append("wrap")
        if self.shape != "cross":
            twists.append("another shape" if self.shape == OTHER_SHAPES else f"{self.shape} shape")
        if self.twists_in_turn and len(twists) > 1:
            twists = [f"{' or '.join(twists)} in turn"]
        return ", ".join(parts + twists)
