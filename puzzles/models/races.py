"""Races, and challenges, which are races with no shared clock. Each racer plays a run."""

from datetime import datetime
from typing import Self, TypedDict

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext, ngettext, pgettext

from puzzles.models.league import League
from puzzles.models.packs import in_readers_language
from puzzles.models.puzzle import Puzzle
from puzzles.models.runs import GRACE, Run
from puzzles.players import names
from puzzles.players.models import Player

CODE_LENGTH = 6
MAX_NAME_LENGTH = 60
MAX_NICKNAME_LENGTH = names.MAX_LENGTH


class Race(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_races"
    )
    # A digest of what the host's form sent, so that sending it twice makes one race.
    request_key = models.CharField(max_length=32, blank=True)
    # The time limit. A challenge has none.
    seconds = models.PositiveIntegerField(null=True)

    board_count = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=10, blank=True)
    hand_picked = models.BooleanField(default=False)
    pack_title = models.CharField(max_length=80, blank=True)
    score_to_beat = models.PositiveSmallIntegerField(null=True)

    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="races")
    # Kept apart from `league`, so that deleting the league does not make its races public.
    members_only = models.BooleanField(default=False)
    is_locked = models.BooleanField(default=False)

    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    # Set only if it ended early: everyone had finished, or the host called it off.
    ended_at = models.DateTimeField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Goes up with every visible change, so that event streams know when to send the race.
    version = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_started_race_has_an_end",
                condition=Q(starts_at__isnull=True, ends_at__isnull=True)
                | Q(starts_at__isnull=False, ends_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        if self.is_live:
            return self.name or pgettext("a live contest", "Race")
        return self.name or pgettext("a contest played at any time", "Challenge")

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.code])

    @property
    def is_live(self) -> bool:
        return self.seconds is not None

    @property
    def plain_name(self) -> str:
        """The API's value, which is the same in every language."""
        return self.name or ("Race" if self.is_live else "Challenge")

    @property
    def pack_title_in_use(self) -> str:
        return in_readers_language(self.pack_title)

    @property
    def host_name(self) -> str | None:
        if self.host is None:
            return None
        return self.host.username if self.members_only else self.host.public_name

    @property
    def spaced_code(self) -> str:
        """The code with a space in the middle, which is easier to read from a projector."""
        return f"{self.code[: CODE_LENGTH // 2]} {self.code[CODE_LENGTH // 2 :]}"

    @property
    def time_limit(self) -> str:
        """In words. Empty for a challenge."""
        if self.seconds is None:
            return ""
        minutes, rest = divmod(self.seconds, 60)
        if rest:
            seconds = ngettext("%(count)s second", "%(count)s seconds", self.seconds)
            return seconds % {"count": self.seconds}
        return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}

    @cached_property
    def is_unbeatable(self) -> bool:
        """Whether the score to beat is par, which can only be matched."""
        mark = self.score_to_beat
        return mark is not None and self.boards.filter(puzzle__par=mark).exists()

    def is_hosted_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.host_id

    def state_at(self, now: datetime) -> Run.State:
        if self.ended_at or (self.ends_at and now >= self.ends_at):
            return Run.State.ENDED
        return Run.State.PLAYING if self.starts_at and now >= self.starts_at else Run.State.WAITING

    def is_final(self, now: datetime) -> bool:
        """It has ended, and no press that is still on its way can count."""
        return bool(self.ended_at or (self.ends_at and now > self.ends_at + GRACE))


class RaceBoard(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="boards", db_index=False)
    number = models.PositiveSmallIntegerField()
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="race_boards")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["race", "number"], name="one_race_board_a_place")
        ]

    def __str__(self) -> str:
        return f"Board {self.number} of {self.race}"


class Play(TypedDict):
    presses: list[int]
    moves: int
    # None if the board was played offline, so that the server could not time it.
    elapsed_ms: int | None


class RacerQuerySet(models.QuerySet["Racer"]):
    def present(self) -> Self:
        return self.filter(removed_at=None)


class Racer(models.Model):
    """A seat in a race. It copies the results, so that they stay if an idle guest is deleted."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="racer")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH)
    nickname_key = models.CharField(max_length=3 * MAX_NICKNAME_LENGTH)
    # A digest that lets a new guest's browser find this seat again, if the reply was lost.
    request_key = models.CharField(max_length=32, blank=True)
    # False for whoever chose the boards by hand.
    is_ranked = models.BooleanField(default=True)
    joined_at = models.DateTimeField()
    removed_at = models.DateTimeField(null=True)

    # For each board that has ended, in order: its points, and its `Play`.
    lane = models.JSONField(default=list)
    plays = models.JSONField(default=list)
    # They had pressed on the board that was in play when their run ended, so they had not
    # simply walked away. It is set for any board; backups store the field by this name.
    was_stuck_on_first = models.BooleanField(default=False, db_default=False)
    last_solve_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = RacerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(
                fields=["race", "nickname_key"],
                condition=Q(removed_at=None),
                name="one_racer_a_nickname",
            ),
        ]

    def __str__(self) -> str:
        return self.nickname

    @property
    def shown_nickname(self) -> str:
        return gettext("Anonymous") if self.nickname == names.ANONYMOUS else self.nickname

    @property
    def points(self) -> int:
        return sum(self.lane)

    @property
    def solved(self) -> int:
        return sum(points > 0 for points in self.lane)
