"""Private leagues. They store who belonged and when; every table is read from the attempts."""

import secrets
import uuid
from datetime import date, datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

MAX_NAME_LENGTH = 60


def new_invite_code() -> str:
    # Hexadecimal, because chat programs cut a trailing "-" or "_" off a link.
    return secrets.token_hex(12)


class LeagueQuerySet(models.QuerySet["League"]):
    def held(self) -> Self:
        """Locked until the transaction ends. A write to one of their races can still commit."""
        return self.select_for_update(no_key=True)


class League(models.Model):
    class Season(models.TextChoices):
        WEEK = "week", "Weekly"
        MONTH = "month", "Monthly"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    season = models.CharField(max_length=5, choices=Season)
    invite_code = models.CharField(max_length=24, unique=True, default=new_invite_code)
    created_at = models.DateTimeField()
    # By a season's first day, in ISO form: whether only weekdays count from then on.
    # Only the next season's entry is ever written, so no season changes once it has begun.
    weekdays_only_from = models.JSONField(default=dict, db_default={})

    objects = LeagueQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    def get_invitation_url(self) -> str:
        return reverse("league_invitation", args=[self.invite_code])

    def is_weekdays_only(self, day: date) -> bool:
        """In the season that includes this day."""
        begun = [first for first in self.weekdays_only_from if first <= day.isoformat()]
        return bool(begun and self.weekdays_only_from[max(begun)])


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        return self.filter(left_at__isnull=True)

    def not_left_before(self, moment: datetime) -> Self:
        return self.filter(Q(left_at__isnull=True) | Q(left_at__gte=moment))


class Membership(models.Model):
    """One unbroken stay in a league. It is kept afterwards, for the seasons that it saw end."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_owner = models.BooleanField(default=False)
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
            models.UniqueConstraint(
                fields=["league"], condition=Q(is_owner=True), name="one_owner_per_league"
            ),
            models.CheckConstraint(
                name="the_owner_is_a_member", condition=Q(is_owner=False) | Q(left_at__isnull=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"

    def lasted_until(self, moment: datetime) -> bool:
        return self.joined_at < moment and (self.left_at is None or self.left_at >= moment)
