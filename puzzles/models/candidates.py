"""Boards generated for curators to choose from."""

from typing import Self

from django.db import models
from django.utils import timezone

from puzzles.models.puzzle import DIFFICULTIES, SHAPE_CHOICES, TECHNIQUE_CHOICES


class BatchQuerySet(models.QuerySet["Batch"]):
    def running(self) -> Self:
        return self.filter(made__lt=models.F("wanted"), stopped_because="")


class Batch(models.Model):
    """A request for candidates, and the record of how many a worker still owes."""

    wanted = models.PositiveSmallIntegerField("how many")
    # Without a size, each board follows the recipe of an open day.
    width = models.PositiveSmallIntegerField(null=True, blank=True)
    height = models.PositiveSmallIntegerField(null=True, blank=True)
    min_par = models.PositiveSmallIntegerField("lowest par", null=True, blank=True)
    max_par = models.PositiveSmallIntegerField("highest par", null=True, blank=True)
    difficulty = models.CharField(max_length=10, choices=DIFFICULTIES, blank=True)
    symmetric = models.BooleanField(default=False)
    technique = models.CharField(max_length=12, choices=TECHNIQUE_CHOICES, blank=True)
    shape = models.CharField(max_length=10, choices=SHAPE_CHOICES, default="cross")

    created_at = models.DateTimeField(default=timezone.now, editable=False)
    made = models.PositiveSmallIntegerField(default=0, editable=False)
    stopped_because = models.CharField(max_length=200, blank=True, editable=False)

    objects = BatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        boards = f"{self.wanted} board{'' if self.wanted == 1 else 's'}"
        if self.width is None:
            return f"{boards} by the weekly recipes"
        pars = dict.fromkeys(str(par) for par in (self.min_par, self.max_par) if par)
        traits = [
            f"{self.width}×{self.height}",
            f"par {'–'.join(pars)}" if pars else "",
            self.difficulty,
            self.get_technique_display().lower(),
            "" if self.shape == "cross" else f"{self.shape} shape",
            "symmetric" if self.symmetric else "",
        ]
        return f"{boards}: {', '.join(filter(None, traits))}"

    @property
    def is_running(self) -> bool:
        return self.made < self.wanted and not self.stopped_because
