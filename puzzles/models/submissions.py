"""Boards that players have sent to the curators."""

from collections.abc import Iterable
from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import pgettext_lazy

from puzzles.models.puzzle import DIFFICULTIES, MAX_SIDE, TECHNIQUE_CHOICES, Puzzle

MAX_TITLE_LENGTH = 80
MAX_NOTE_LENGTH = 300
# Proxies commonly refuse a request line of more than 8 KB.
_LONGEST_QUERY = 7000


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def waiting(self) -> Self:
        return self.filter(state=Submission.State.WAITING)

    def senders_of(self, puzzles: Iterable[Puzzle]) -> set[int]:
        """The ids of the players who cannot be ranked on these boards, having sent one in."""
        puzzles = list(puzzles)
        same = models.Q(key__in=[one.key for one in puzzles]) | models.Q(puzzle__in=puzzles)
        return set(self.filter(same).values_list("player", flat=True))


class Submission(models.Model):
    """It is no puzzle until it is accepted, so nothing that lists puzzles can show it before."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("a board sent in", "Waiting")
        ACCEPTED = "accepted", pgettext_lazy("a board sent in", "Accepted")
        DECLINED = "declined", pgettext_lazy("a board sent in", "Declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("a board sent in", "Withdrawn")

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="submissions")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    sent_at = models.DateTimeField()

    rows = models.CharField(max_length=MAX_SIDE * (MAX_SIDE + 1))
    wrap = models.BooleanField(default=False)
    shapes = models.JSONField(null=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=32, db_index=True)
    par = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=10, choices=DIFFICULTIES)
    technique = models.CharField(max_length=12, choices=TECHNIQUE_CHOICES)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    decided_at = models.DateTimeField(null=True)
    # From a curator, for the sender alone.
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    puzzle = models.OneToOneField(Puzzle, models.SET_NULL, null=True, related_name="submission")

    objects = SubmissionQuerySet.as_manager()

    COPIED_FIELDS = (
        *("rows", "wrap", "shapes", "width", "height", "key"),
        *("par", "difficulty", "technique"),
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        # The desk's history outlives an account, so it gets neither the name nor the title.
        return f"Player’s board {self.pk}"

    @property
    def as_sent(self) -> Puzzle:
        """Unsaved, for whatever draws or describes a puzzle."""
        copied = {name: getattr(self, name) for name in self.COPIED_FIELDS}
        return Puzzle(title=self.title, status=Puzzle.Status.VERIFIED, **copied)

    @property
    def lab_query(self) -> str:
        """The query of its link in the lab, or nothing if it has too many shapes for one."""
        query = f"board={self.rows}{'&wrap=1' if self.wrap else ''}"
        if self.shapes:
            spelled = "-".join(".".join(map(str, shape)) for shape in self.shapes)
            query += f"&shape={name}" if (name := self.as_sent.shape) else f"&shapes={spelled}"
        return query if len(query) <= _LONGEST_QUERY else ""
