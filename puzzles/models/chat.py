"""A league's chat webhook, and the posts that it is owed."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from puzzles.models.league import League, Membership
from puzzles.models.owed import OwedCall

MAX_ADDRESS_LENGTH = 500


class PostKind(models.TextChoices):
    DAY = "day"
    SEASON = "season"
    TEST = "test"


class Delivery(models.TextChoices):
    """How a try went. Never the chat's own words, which may repeat the address."""

    DELIVERED = "delivered", _("It was delivered.")
    THROTTLED = "throttled", _("The chat asked this site to wait.")
    UNREACHABLE = "unreachable", _("The chat could not be reached, or did not answer.")
    INSECURE = "insecure", _("No secure connection could be made to the chat.")
    FAILING = "failing", _("The chat had a fault of its own.")
    REFUSED = "refused", _("The chat refused the post. Check that the webhook may post there.")
    REDIRECTED = "redirected", _("The chat answered with another address, which is never followed.")
    GONE = "gone", _("The chat no longer knows this webhook, or its channel is closed.")
    NOT_ALLOWED = "not_allowed", _("This site no longer posts to that host.")
    EXPIRED = "expired", _("It could not be delivered in time, and was dropped.")


WORTH_RETRYING = {Delivery.THROTTLED, Delivery.UNREACHABLE, Delivery.INSECURE, Delivery.FAILING}


class Webhook(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="webhook")
    # A secret: whoever has it can post to the channel. Show `host` instead.
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH)
    # For the link in a post, since a worker has no request to take it from.
    site_url = models.TextField()
    added_at = models.DateTimeField()
    # The owner whose choice it was. None stands for the only owner that the league has had since.
    added_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # Earlier days have had their posts made, or were passed over.
    next_day = models.DateField(db_index=True)
    # As the chat's Retry-After asked.
    quiet_until = models.DateTimeField(null=True)

    last_delivery = models.CharField(max_length=12, choices=Delivery, blank=True)
    last_kind = models.CharField(max_length=6, choices=PostKind, blank=True)
    last_status = models.PositiveSmallIntegerField(null=True)
    last_tried_at = models.DateTimeField(null=True)
    # The chat has disowned the address, so only a test is sent to it.
    is_paused = models.BooleanField(default=False)
    # The anonymous members who have agreed to be named in this chat.
    consents = models.ManyToManyField(Membership, related_name="+")

    def __str__(self) -> str:
        return f"Webhook at {self.host}"

    @property
    def host(self) -> str:
        return self.address.split("/")[2]


class ChatPost(OwedCall):
    """Its text is written at sending, so it holds no name."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts", db_index=False)
    kind = models.CharField(max_length=6, choices=PostKind)
    # For a season, its last day.
    day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "kind", "day"], name="one_post_of_a_kind")
        ]

    def __str__(self) -> str:
        return f"Post of kind {self.kind} for {self.day}"
