"""What an owner says of their site. Until they save something, there is no row."""

from datetime import date
from hashlib import sha256

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, gettext_noop

DEFAULT_NAME = "Token Flip"
DEFAULT_TAGLINE = gettext_noop(
    "Flip every token to white in the fewest moves. A new puzzle every day, with a proven par."
)
MAX_PAGE_LENGTH = 50_000


class SiteDetails(models.Model):
    """One row, which every page reads."""

    class SignUp(models.TextChoices):
        OPEN = "open", "Anyone"
        INVITATION = "invitation", "Anyone with an invitation"
        PROVIDER = "provider", "Only through the sign-in provider"
        SCHOOL = "school", "Through the provider, and pupils by card"
        CLOSED = "closed", "Nobody"

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    tagline = models.CharField(max_length=160, blank=True, default=DEFAULT_TAGLINE)
    contact = models.CharField(max_length=200, blank=True)
    announcement = models.CharField(max_length=280, blank=True)
    announced_from = models.DateField("first day", null=True, blank=True)
    announced_until = models.DateField("last day", null=True, blank=True)
    sign_up = models.CharField(
        "who may sign up", max_length=10, choices=SignUp, default=SignUp.OPEN
    )
    is_private = models.BooleanField("private site", default=False)
    # Of the owner's own invitation, which leads to no league. Empty until one is needed.
    invite_code = models.CharField(max_length=32, blank=True, editable=False)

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
    def tagline_in_use(self) -> str:
        """The standard one is translated. An owner's own words are not."""
        return gettext(DEFAULT_TAGLINE) if self.tagline == DEFAULT_TAGLINE else self.tagline

    @property
    def takes_passwords(self) -> bool:
        """Whether anyone may make an account with a password, if only by invitation."""
        return self.sign_up in (self.SignUp.OPEN, self.SignUp.INVITATION)

    @property
    def takes_pupils(self) -> bool:
        """Any member can start a class, so a card would take a stranger past the provider."""
        return self.sign_up not in (self.SignUp.PROVIDER, self.SignUp.CLOSED)

    @property
    def needs_provider(self) -> bool:
        return self.sign_up in (self.SignUp.PROVIDER, self.SignUp.SCHOOL)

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
        ABOUT = "about", gettext_lazy("About")
        PRIVACY = "privacy", gettext_lazy("Privacy")
        TERMS = "terms", gettext_lazy("Terms")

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
