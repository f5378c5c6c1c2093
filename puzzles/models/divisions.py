"""Who is in which weekly group, and the tiers won. Points and ranks follow from the attempts."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

MOST_SEATS = 30


class Tier(models.IntegerChoices):
    # Translators: the six tiers of the divisions are lights, from the dimmest to the brightest.
    SPARK = 1, _("Spark")
    CANDLE = 2, _("Candle")
    LANTERN = 3, _("Lantern")
    BEACON = 4, _("Beacon")
    MOON = 5, _("Moon")
    # Without a context, this would also be every calendar's word for Sunday.
    SUN = 6, pgettext_lazy("a tier of the divisions", "Sun")

    @property
    def badge(self) -> str:
        """Its picture among the static files."""
        return f"tokenflip/tiers/{self.name.lower()}.svg"


class PlayerTier(models.Model):
    """A player with no row is in the lowest tier, and has not opted out."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="division_tier"
    )
    tier = models.PositiveSmallIntegerField(choices=Tier, db_default=Tier.SPARK.value)
    opted_out = models.BooleanField(db_default=False)

    def __str__(self) -> str:
        return self.get_tier_display()


class DivisionWeek(models.Model):
    """How far a week has got. The next one is made only when this one is settled."""

    class Stage(models.TextChoices):
        # Last week's players are being cut into groups.
        FORMING = "forming"
        # Those who played before the groups were ready are being seated.
        SEATING = "seating"
        OPEN = "open"
        # Tiers are being awarded.
        CLOSING = "closing"
        SETTLED = "settled"

    monday = models.DateField(unique=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.FORMING)

    def __str__(self) -> str:
        return f"The week of {self.monday}"


class Division(models.Model):
    """One week's group of players."""

    monday = models.DateField()
    # From 1, strongest first. Groups that were opened for late joiners come last.
    number = models.PositiveIntegerField()
    # The tier of its middle member when it was made. Late joiners go to the nearest.
    tier = models.PositiveSmallIntegerField(choices=Tier)
    # Includes those who are hidden or have opted out, since they can come back.
    seats_taken = models.PositiveSmallIntegerField(default=0)
    is_settled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("monday", "number", name="one_division_per_number"),
            models.CheckConstraint(
                name="divisions_never_overfill", condition=Q(seats_taken__lte=MOST_SEATS)
            ),
        ]

    def __str__(self) -> str:
        return f"Division {self.number} of {self.monday}"


class Seat(models.Model):
    """A player's membership of one week's division."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="division_seats", db_index=False
    )
    division = models.ForeignKey(Division, models.CASCADE, related_name="seats")
    # A copy of the division's, so that the database refuses a second seat in a week.
    monday = models.DateField()
    tier = models.PositiveSmallIntegerField(choices=Tier)
    joined_late = models.BooleanField(default=False)
    # Set when the week is settled, for those who were still taking part.
    tier_after = models.PositiveSmallIntegerField(choices=Tier, null=True)
    # The player has not yet been shown how this week ended.
    is_news = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("player", "monday", name="one_seat_a_week")]

    def __str__(self) -> str:
        return f"{self.get_tier_display()} in the week of {self.monday}"
