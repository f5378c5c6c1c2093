"""Curators' packs. Stars are not stored: they follow from attempts, so no edit can lose them."""

from datetime import date, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext

from puzzles.models.attempt import Attempt
from puzzles.models.puzzle import Puzzle

MAX_BOARDS = 200


def in_readers_language(stored: str) -> str:
    """A starter pack's English words are in the catalogues. A curator's are not, and so stay."""
    return pgettext("starter pack", stored)


class PackQuerySet(models.QuerySet["Pack"]):
    def published(self) -> Self:
        """Perhaps for a date to come. What players have today is in `packs.opening`."""
        return self.filter(is_published=True)


class Pack(models.Model):
    """An ordered list of boards, played in any order and as often as wanted."""

    slug = models.SlugField(max_length=60, unique=True, editable=False)
    title = models.CharField(max_length=80)
    description = models.CharField(max_length=500, blank=True)
    is_published = models.BooleanField(default=False, editable=False)
    # The first time. From then on links may lead here, so the slug stays.
    published_at = models.DateTimeField(null=True, editable=False)
    # Players have a published pack from this day on, or at once if it is empty.
    opens_on = models.DateField(null=True, blank=True)
    opens_daily = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = PackQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title_in_use

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.slug])

    @property
    def title_in_use(self) -> str:
        return in_readers_language(self.title)

    @property
    def description_in_use(self) -> str:
        return in_readers_language(self.description)

    @property
    def state(self) -> str:
        if self.is_published:
            return "published"
        return "withdrawn" if self.published_at else "draft"

    def day_of(self, position: int) -> date | None:
        """When the board in this place opens."""
        if self.opens_on and self.opens_daily:
            return self.opens_on + timedelta(days=position - 1)
        return self.opens_on

    def puzzles(self) -> list[Puzzle]:
        """For curators. Players get `packs.opening.open_puzzles`."""
        return [board.puzzle for board in self.boards.listed().select_related("puzzle")]

    def attempts(self) -> models.QuerySet[Attempt]:
        """Those that players began in this pack, without curators' test plays."""
        return Attempt.objects.filter(pack_attempt__pack=self, kind=Attempt.Kind.PACK)


class PackBoardQuerySet(models.QuerySet["PackBoard"]):
    def listed(self) -> Self:
        return self.filter(position__isnull=False).order_by("position")

    def published(self) -> Self:
        """Perhaps not open yet. What players have today is in `packs.opening`."""
        return self.listed().filter(pack__is_published=True)


class PackBoard(models.Model):
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="boards", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="pack_boards")
    # From 1. Empty for a board that was removed, and can be put back.
    position = models.PositiveSmallIntegerField(null=True)
    # `Pack.day_of(position)`, stored so that one filter finds the boards that have opened.
    opens_on = models.DateField(null=True)

    objects = PackBoardQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "puzzle"], name="once_in_a_pack")]

    def __str__(self) -> str:
        return f"{self.puzzle} in {self.pack}"


class PackAttempt(models.Model):
    """Which pack an attempt was begun in, since a board may be in several."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="pack_attempt")
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="plays")
    # When the player last began it or came back to it, so that they can resume there.
    opened_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.attempt} in {self.pack}"

    @classmethod
    def open_to_player(cls, attempt: Attempt) -> "PackAttempt | None":
        """None if the pack is deleted, or withdrawn and this is no curator's test."""
        plays = cls.objects.filter(attempt=attempt).select_related("pack", "attempt__puzzle")
        return (plays if attempt.policy.is_trial else plays.filter(pack__is_published=True)).first()

    @property
    def number(self) -> int | None:
        """The board's place in the pack today, or None if it has been removed."""
        keys = list(self.pack.boards.listed().values_list("puzzle__key", flat=True))
        key = self.attempt.puzzle.key
        return keys.index(key) + 1 if key in keys else None


class StarterPack(models.Model):
    """A pack that comes with the site has been made. It outlives the pack, which stays deleted."""

    name = models.CharField(max_length=60, unique=True)

    def __str__(self) -> str:
        return self.name
