"""A class's homework. Progress is not stored: it follows from attempts and lesson steps."""

import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from puzzles.models.league import League, Membership
from puzzles.models.puzzle import Puzzle
from puzzles.players.models import Player

MAX_TITLE_LENGTH = 80


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def set_for(self, player: Player) -> Self:
        """What the player has to do, in the classes that they are in now."""
        stays = Membership.objects.current().filter(player=player, is_owner=False)
        picked = Assignment.chosen.through.objects.filter(membership__in=stays)
        for_all = Q(is_for_everyone=True, league__in=stays.values("league"))
        return self.filter(for_all | Q(pk__in=picked.values("assignment")))

    def open_to(self, player: Player) -> Self:
        """That, and all the homework of the classes that they teach."""
        taught = player.memberships.filter(is_owner=True).values("league")
        return self.set_for(player) | self.filter(league__in=taught)


class Assignment(models.Model):
    """Either lessons or boards."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    # Their slugs, in order.
    lessons = models.JSONField(default=list)
    # Empty unless its boards came from a pack.
    pack_title = models.CharField(max_length=80, blank=True)
    due = models.DateField(null=True)
    allows_help = models.BooleanField(default=True)
    # That includes whoever joins the class later.
    is_for_everyone = models.BooleanField(default=True)
    chosen = models.ManyToManyField(Membership, related_name="+")
    created_at = models.DateTimeField()

    objects = AssignmentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.league_id, self.pk])


class AssignmentBoard(models.Model):
    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="boards", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    # Its own copy: no curator can change it, and an attempt's puzzle says which homework it is.
    puzzle = models.OneToOneField(Puzzle, models.PROTECT, related_name="assigned")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "number"], name="one_set_board_a_number")
        ]

    def __str__(self) -> str:
        return f"Board {self.number} of {self.assignment}"
