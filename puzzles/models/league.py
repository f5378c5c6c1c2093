"""Leagues, cups and classes, which are one thing with options.

They store who belonged and when; every table is read from the attempts.
"""

import secrets
import uuid
from collections.abc import Mapping
from datetime import date, datetime
from typing import Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

MAX_NAME_LENGTH = 60

T = TypeVar("T")


def _as_of(history: Mapping[str, T], day: date) -> T | None:
    """`history` has a value for each day of change, in ISO form, so the past is never rewritten."""
    begun = [first for first in history if first <= day.isoformat()]
    return history[max(begun)] if begun else None


def new_invite_code() -> str:
    # Hexadecimal, because chat programs cut a trailing "-" or "_" off a link.
    return secrets.token_hex(12)


class LeagueQuerySet(models.QuerySet["League"]):
    def held(self) -> Self:
        """Locked until the transaction ends. A write to one of their races can still commit."""
        return self.select_for_update(no_key=True)


class League(models.Model):
    class Kind(models.TextChoices):
        LEAGUE = "league"
        CUP = "cup"
        CLASS = "class"

    class Season(models.TextChoices):
        WEEK = "week", gettext_lazy("Weekly")
        MONTH = "month", gettext_lazy("Monthly")
        # A cup's, from `starts_on` to `ends_on`.
        ONCE = "once", "Once"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    season = models.CharField(max_length=5, choices=Season)
    invite_code = models.CharField(max_length=24, unique=True, default=new_invite_code)
    created_at = models.DateTimeField()
    # By a season's first day, in ISO form: whether only weekdays count from then on.
    # Only the next season's entry is ever written, so no season changes once it has begun.
    weekdays_only_from = models.JSONField(default=dict, db_default={})

    kind = models.CharField(max_length=6, choices=Kind, default=Kind.LEAGUE, db_default="league")
    needs_approval = models.BooleanField(default=False, db_default=False)
    # A class's tables are then for its teachers alone.
    hides_table = models.BooleanField(default=False, db_default=False)
    members_pick_teams = models.BooleanField(default=True, db_default=True)
    # For its chat posts, and for a class's pupils and printed sheets.
    language = models.CharField(
        max_length=10, choices=settings.LANGUAGES, blank=True, default="", db_default=""
    )

    # The rest is for cups.
    starts_on = models.DateField(null=True)
    ends_on = models.DateField(null=True)
    # The race that breaks its ties.
    decider = models.ForeignKey("puzzles.Race", models.SET_NULL, null=True, related_name="+")
    # The cup that this one runs again.
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    objects = LeagueQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    def get_invitation_url(self) -> str:
        return reverse("league_invitation", args=[self.invite_code])

    def is_weekdays_only(self, day: date) -> bool:
        """In the season that includes this day."""
        return bool(_as_of(self.weekdays_only_from, day))

    @property
    def language_in_use(self) -> str:
        return self.language or settings.SITE_LANGUAGE

    @property
    def is_cup(self) -> bool:
        return self.kind == self.Kind.CUP

    @property
    def is_class(self) -> bool:
        return self.kind == self.Kind.CLASS

    def is_over(self, today: date) -> bool:
        """Only a cup ever is."""
        return self.ends_on is not None and today > self.ends_on

    def is_upcoming(self, today: date) -> bool:
        return self.starts_on is not None and today < self.starts_on

    def teams_on(self, day: date = date.max) -> dict[int, str]:
        """Names by id, oldest first. By default, as they are now."""
        named = ((team.pk, team.name_on(day)) for team in self.teams.order_by("pk"))
        return {pk: name for pk, name in named if name}


class Team(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    # Its name from each day on, and None once it is removed. Finished seasons still show it.
    name_from = models.JSONField()

    def __str__(self) -> str:
        return self.name_on(date.max) or gettext("A removed team")

    def name_on(self, day: date) -> str | None:
        return _as_of(self.name_from, day)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        return self.filter(left_at__isnull=True)

    def competing(self) -> Self:
        return self.filter(competes=True)

    def not_left_before(self, moment: datetime) -> Self:
        return self.filter(Q(left_at__isnull=True) | Q(left_at__gte=moment))


class Membership(models.Model):
    """One unbroken stay in a league. It is kept afterwards, for the seasons that it saw end."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    # A class's owners are its teachers.
    is_owner = models.BooleanField(default=False)
    # False for a teacher. It is fixed for the stay, so that finished seasons keep their tables.
    competes = models.BooleanField(default=True, db_default=True)
    # The id of their team from each day on, or None.
    team_from = models.JSONField(default=dict, db_default={})
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField(null=True)
    # Removed by the owner, and kept out until the invitation link is replaced.
    is_barred = models.BooleanField(default=False)
    # Filled in when the league is renamed after this stay has ended.
    league_name_at_leaving = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, db_default="")

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["league", "player"],
                condition=Q(left_at__isnull=True),
                name="one_current_membership",
            ),
            models.CheckConstraint(
                name="the_owner_is_a_member", condition=Q(is_owner=False) | Q(left_at__isnull=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"

    def lasted_until(self, moment: datetime) -> bool:
        return self.joined_at < moment and (self.left_at is None or self.left_at >= moment)

    def team_on(self, day: date = date.max) -> int | None:
        """The team may have been removed since: see `League.teams_on`."""
        return _as_of(self.team_from, day)

    @property
    def sees_tables(self) -> bool:
        return self.is_owner or not self.league.hides_table


class JoinRequest(models.Model):
    """Someone who has followed the link of a league whose owners approve each newcomer."""

    league = models.ForeignKey(League, models.CASCADE, related_name="requests", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField()
    # Kept, so that they are told and cannot ask again until the link is replaced.
    is_declined = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_request_to_join")
        ]

    def __str__(self) -> str:
        return f"{self.player} asks to join {self.league}"
