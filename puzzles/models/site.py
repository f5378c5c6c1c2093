"""What an owner says of their site. Until they save something, there is no row."""

from datetime import date
from hashlib import sha256

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

DEFAULT_NAME = "Token Flip"
DEFAULT_TAGLINE = (
    "Turn every token white in the fewest moves. A new puzzle every day, with a proven par."
)
MAX_PAGE_LENGTH = 50_000


class SiteDetails(models.Model):
    """One row, which every page reads."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    tagline = models.CharField(max_length=160, blank=True, default=DEFAULT_TAGLINE)
    contact = models.CharField(max_length=200, blank=True)
    announcement = models.CharField(max_length=280, blank=True)
    announced_from = models.DateField("first day", null=True, blank=True)
    announced_until = models.DateField("last day", null=True, blank=True)

    class Meta:
        verbose_name = "site"
        verbose_name_plural = "site"
        default_permissions = ("view", "change")
        constraints = [
            models.CheckConstraint(name="one_site", condition=Q(id=1)),
            models.CheckConstraint(
                name="an_announcement_ends_after_it_begins",
                condition=Q(announced_until__gte=F("announced_from")),
                violation_error_message="The last day cannot come before the first.",
            ),
        ]

    def __str__(self) -> str:
        return "The site"

    @property
    def contact_url(self) -> str:
        """The contact is a web address or an email address."""
        is_web_address = self.contact.lower().startswith(("https://", "http://"))
        return self.contact if is_web_address or not self.contact else f"mailto:{self.contact}"

    @property
    def announcement_key(self) -> str:
        """What a browser keeps on dismissing it. New words or a new first day are shown afresh."""
        return sha256(f"{self.announced_from} {self.announcement}".encode()).hexdigest()[:12]

    def announces_on(self, day: date) -> bool:
        first, last = self.announced_from or date.min, self.announced_until or date.max
        return bool(self.announcement) and first <= day <= last


class SitePage(models.Model):
    class Slug(models.TextChoices):
        ABOUT = "about"
        PRIVACY = "privacy"
        TERMS = "terms"

    slug = models.CharField(primary_key=True, max_length=10, choices=Slug)
    # Markdown. While it is empty, the page has the standard text.
    text = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)

    class Meta:
        verbose_name = "page"
        # Whoever may change the site's details may change its pages.
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_slug_display()

    def get_absolute_url(self) -> str:
        return reverse(self.slug)
