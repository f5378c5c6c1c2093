import uuid
from typing import Self, TypeAlias

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from puzzles.models import attempt_kinds, moderation
from puzzles.models.daily import Daily
from puzzles.models.puzzle import Puzzle


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def firsts(self) -> Self:
        """First attempts at dailies: the ones that can count for tables and streaks."""
        return self.filter(attempt_kinds.RANKS)

    def trials(self) -> Self:
        return self.filter(attempt_kinds.IS_TRIAL)


class Attempt(models.Model):
    """One player's play of one puzzle: an append-only list of presses."""

    Kind: TypeAlias = attempt_kinds.Kind

    class State(models.TextChoices):
        PLAYING = "playing"
        SOLVED = "solved"
        GIVEN_UP = "given_up"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="attempts")
    kind = models.CharField(max_length=10, choices=Kind)

    presses = models.JSONField(default=list)
    score = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    assisted = models.BooleanField(default=False)
    # Which help made it assisted. With neither, it was a hint from before these were kept.
    hinted = models.BooleanField(default=False, db_default=False)
    previewed_marks = models.BooleanField(default=False, db_default=False)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    elapsed_ms = models.PositiveBigIntegerField(null=True)

    # A first attempt that began on its daily's date and ended before the day closed.
    on_time = models.BooleanField(default=False)
    # The player had been shown the board as a curator, or had sent it in.
    previewed = models.BooleanField(default=False)
    # Played as a guest, and brought into an account after the day had closed.
    claimed_late = models.BooleanField(default=False)
    struck_at = models.DateTimeField(null=True)
    strike_reason = models.CharField(max_length=200, blank=True)
    # A moderator looked at this fast solve and let it stand.
    approved = models.BooleanField(default=False)
    # Derived from the fields above by standings.ranking, which alone changes them.
    ranked = models.BooleanField(default=False)
    points = models.PositiveSmallIntegerField(default=0)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        permissions = [("strike_attempt", "Can strike and restore results")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"],
                condition=Q(kind="first"),
                name="one_first_attempt_per_daily",
            ),
            models.CheckConstraint(
                name="daily_attempts_have_a_daily",
                condition=Q(kind__in=["first", "replay"], daily__isnull=False)
                | (~Q(kind__in=["first", "replay"]) & Q(daily__isnull=True)),
            ),
            models.CheckConstraint(
                name="ended_attempts_have_an_end",
                condition=Q(state="playing", ended_at__isnull=True)
                | (~Q(state="playing") & Q(ended_at__isnull=False)),
            ),
        ]
        indexes = [
            # With an index on each alone, SQLite may read a whole day to find one player's attempt.
            models.Index(name="attempts_by_player", fields=["player", "daily"]),
            models.Index(
                name="unfinished_first_attempts",
                fields=["daily", "player"],
                condition=Q(kind="first", state="playing"),
            ),
            models.Index(
                name="daily_leaderboard",
                fields=["daily", "score", "elapsed_ms", "id"],
                condition=Q(ranked=True),
            ),
            # All that a recount of a player's totals and streak reads.
            models.Index(
                name="on_time_results",
                fields=["player", "daily", "state", "points", "on_time"],
                condition=Q(on_time=True),
            ),
            models.Index(
                name="solves_of_a_puzzle", fields=["puzzle", "player"], condition=Q(state="solved")
            ),
            # Says whether a player had met a board before, without reading their whole history.
            models.Index(name="own_tries_at_a_puzzle", fields=["player", "puzzle"]),
            models.Index(
                name="latest_solves", fields=["player", "ended_at"], condition=Q(state="solved")
            ),
            models.Index(name="pack_attempts", fields=["puzzle"], condition=Q(kind="pack")),
            # With `first_attempts_by_start`, it finds who played on a day.
            models.Index(
                name="other_attempts_by_start",
                fields=["started_at"],
                condition=~attempt_kinds.RANKS,
            ),
            *moderation.INDEXES,
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.daily or self.puzzle}"

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def policy(self) -> attempt_kinds.Policy:
        return attempt_kinds.POLICIES[self.Kind(self.kind)]

    @property
    def is_retry(self) -> bool:
        """Whether this is another try at a board that its player missed in training."""
        return (
            self.kind == self.Kind.PRACTICE
            and self.puzzle.origin == Puzzle.Origin.TRAINING
            and self.player.encounters.filter(attempt__puzzle=self.puzzle, outcome__lt=1).exists()
        )

    @property
    def summary_template(self) -> str:
        return self.policy.summary or "play/summary.html"

    @property
    def has_ended(self) -> bool:
        return self.state != self.State.PLAYING

    @property
    def is_solved(self) -> bool:
        return self.state == self.State.SOLVED

    @property
    def help_note(self) -> str:
        if self.previewed_marks:
            # Translators: The help that a solve used. Preview is a button that shows what pencil
            # marks would do.
            return gettext("With a hint and Preview.") if self.hinted else gettext("With Preview.")
        return gettext("With a hint.") if self.assisted else ""

    @property
    def over_par(self) -> int:
        return self.score - self.puzzle.proven_par
