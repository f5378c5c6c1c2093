from functools import lru_cache
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from puzzles.players.models import Player
from solver import Board
from solver.coach import TECHNIQUES
from solver.shapes import SHAPES, shape_name

MIN_SIDE = 2
MAX_SIDE = 10
MAX_NOTE = 300
DIFFICULTIES = [
    ("easy", gettext_lazy("Easy")),
    ("medium", gettext_lazy("Medium")),
    ("hard", gettext_lazy("Hard")),
    ("expert", gettext_lazy("Expert")),
]
TECHNIQUE_CHOICES = [
    (name, pgettext_lazy("technique", each.label)) for name, each in TECHNIQUES.items()
]
SHAPE_CHOICES = [
    (shape.name, pgettext_lazy("flip shape", shape.label)) for shape in SHAPES.values()
]

_UNRATED = models.Q(status="verified", technique="")


@lru_cache(maxsize=256)
def _board(rows: str, wrap: bool, shapes: tuple[tuple[int, ...], ...] | None) -> Board:
    """Cached, because a request asks for its board many times, and many play the same one."""
    return Board.from_rows(rows.split("/"), wrap=wrap, shapes=shapes)


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def library(self) -> Self:
        """What curators work with. A new origin stays off the calendar until it is listed."""
        origin = Puzzle.Origin
        return self.filter(
            origin__in=[origin.GENERATED, origin.DRAWN, origin.IMPORTED, origin.SUBMITTED]
        )

    def unrated(self) -> Self:
        """Those whose technique a worker still owes, and whose label may be out of date."""
        return self.filter(_UNRATED)


class Puzzle(models.Model):
    """A stored board. Par and solution are empty until it has been solved and verified."""

    class Status(models.TextChoices):
        PENDING = "pending"
        VERIFIED = "verified"
        FAILED = "failed"

    class Origin(models.TextChoices):
        GENERATED = "generated"
        DRAWN = "drawn"
        IMPORTED = "imported"
        SUBMITTED = "submitted"
        PRACTICE = "practice"
        TRAINING = "training"
        PACK = "pack"

    class Review(models.TextChoices):
        CANDIDATE = "candidate"
        APPROVED = "approved"
        REJECTED = "rejected"

    rows = models.CharField(max_length=MAX_SIDE * (MAX_SIDE + 1), editable=False)
    wrap = models.BooleanField(default=False, editable=False)
    shapes = models.JSONField(null=True, blank=True, editable=False)
    width = models.PositiveSmallIntegerField(editable=False)
    height = models.PositiveSmallIntegerField(editable=False)
    # Shared by a board's rotations and reflections.
    key = models.CharField(max_length=32, db_index=True, editable=False)

    origin = models.CharField(max_length=10, choices=Origin, editable=False)
    title = models.CharField(max_length=80, blank=True)
    author = models.CharField(max_length=80, blank=True)
    # A curator's words. Players see them with their result, and never before.
    note = models.CharField(max_length=MAX_NOTE, blank=True, default="", db_default="")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    review = models.CharField(
        max_length=10, choices=Review, default=Review.APPROVED, editable=False
    )
    batch = models.ForeignKey(
        "puzzles.Batch", models.SET_NULL, null=True, editable=False, related_name="puzzles"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, editable=False)
    failure = models.CharField(max_length=200, blank=True, editable=False)
    par = models.PositiveSmallIntegerField(null=True, editable=False)
    solution = models.JSONField(null=True, editable=False)
    solutions = models.PositiveBigIntegerField(null=True, editable=False)
    difficulty = models.CharField(max_length=10, choices=DIFFICULTIES, blank=True, editable=False)
    difficulty_score = models.FloatField(null=True, editable=False)
    technique = models.CharField(
        max_length=12, choices=TECHNIQUE_CHOICES, blank=True, editable=False
    )
    effort = models.PositiveIntegerField(null=True, editable=False)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="verified_puzzle_has_par",
                condition=~models.Q(status="verified")
                | models.Q(par__isnull=False, par__gte=1, solution__isnull=False),
            )
        ]
        indexes = [
            models.Index(
                name="pending_puzzles", fields=["id"], condition=models.Q(status="pending")
            ),
            models.Index(name="unrated_puzzles", fields=["id"], condition=_UNRATED),
        ]

    def __str__(self) -> str:
        return self.title or f"{self.width}×{self.height} board {self.pk}"

    @property
    def board(self) -> Board:
        return _board(self.rows, self.wrap, self.shapes and tuple(map(tuple, self.shapes)))

    @property
    def sender(self) -> Player | None:
        """The player who sent it in, while they have an account."""
        is_sent = self.origin == self.Origin.SUBMITTED and hasattr(self, "submission")
        return self.submission.player if is_sent else None

    @property
    def credit(self) -> str:
        """The author as players see it. A sender's name is never copied, so it follows them."""
        if self.author:
            return self.author
        sender = self.sender
        return sender.public_name if sender and not sender.is_hidden else ""

    @property
    def shape(self) -> str | None:
        """The name of what a press turns, or None for shapes of the board's own."""
        return shape_name(self.board.geometry) if self.shapes else "cross"

    @property
    def twist(self) -> str:
        """How the board differs from a plain one, such as "Knight, holes". Empty if it does not."""
        shape = {"cross": "", None: "own shapes"}.get(self.shape, self.shape)
        twists = [shape, "wrap" * self.wrap, "holes" * ("_" in self.rows)]
        return ", ".join(filter(None, twists)).capitalize()

    @property
    def proven_par(self) -> int:
        """The par of a puzzle known to be verified, such as one with attempts."""
        if self.par is None:
            raise ValueError(f"Puzzle {self.pk} is not verified.")
        return self.par


class Preview(models.Model):
    """A curator was shown this board, or a player sent it in, so cannot be ranked on it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="previews")
    key = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint("player", "key", name="one_preview_per_board")]

    def __str__(self) -> str:
        return f"{self.player} saw {self.key}"
