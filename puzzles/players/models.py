import secrets
import uuid
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from puzzles.players import names


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def accounts(self) -> models.QuerySet["Player"]:
        return self.filter(is_guest=False)

    def deleted(self) -> models.QuerySet["Player"]:
        """See `Player.is_deleted`."""
        return self.filter(is_guest=True, is_active=False)

    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.accounts().filter(name_key=names.name_key(name))

    def get_by_natural_key(self, username: str | None) -> "Player":
        name = username or ""
        if player := self.named(name).first() or self.reset_from(name).first():
            return player
        raise self.model.DoesNotExist

    def reset_from(self, name: str) -> models.QuerySet["Player"]:
        """Whoever lost this name to a moderator, and may not know the one given in its place."""
        return self.filter(
            name_resets__old_key=names.name_key(name), name_resets__given_key=F("name_key")
        )

    def create_guest(self) -> "Player":
        # No account can take this name: a colon is not allowed in one.
        name = f"guest:{uuid.uuid4().hex[:24]}"
        return self.create(username=name, is_guest=True, password=make_password(None))

    def create_pupil(self) -> "Player":
        """The name says nothing of the child, and no account can take it: # is not allowed."""
        while self.named(name := f"Pupil #{secrets.randbelow(10**8):08}").exists():
            pass
        return self.create(
            username=name, is_pupil=True, stays_anonymous=True, password=make_password(None)
        )


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest: someone known only by their session, who never signs in."""

    username = models.CharField(
        "name",
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": names.NAME_TAKEN},
    )
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    email = models.EmailField(blank=True)
    is_guest = models.BooleanField(default=False, editable=False)
    # Made by a teacher. The child's name is in `Pupil`, so no page that shows a player can leak it.
    is_pupil = models.BooleanField(default=False, db_default=False, editable=False)
    is_simulated = models.BooleanField(default=False, editable=False)
    is_active = models.BooleanField("can sign in", default=True)
    is_staff = models.BooleanField("can enter the admin", default=False)
    is_hidden = models.BooleanField("hidden from public tables", default=False, editable=False)
    hidden_reason = models.CharField(max_length=200, blank=True, editable=False)
    # Not `is_anonymous`, which is Django's word for someone who has not signed in.
    stays_anonymous = models.BooleanField(
        "anonymous outside their leagues", default=False, db_default=False, editable=False
    )
    # The one that they picked, and the one of the last page that they read without having picked.
    language = models.CharField(max_length=10, default="", db_default="", editable=False)
    last_language = models.CharField(max_length=10, default="", db_default="", editable=False)
    # How often every session was ended without a new password.
    sign_outs = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    date_joined = models.DateTimeField(default=timezone.now, editable=False)
    last_played_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    # Not stored. `class_names.reveal` sets it, for a page that only the class can open.
    name_in_class = ""

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        permissions = [("hide_player", "Can hide and unhide players")]
        constraints = [
            models.CheckConstraint(
                name="a_pupil_keeps_to_the_limits",
                condition=Q(is_pupil=False)
                | Q(
                    stays_anonymous=True,
                    email="",
                    password__startswith=UNUSABLE_PASSWORD_PREFIX,
                    is_staff=False,
                    is_superuser=False,
                ),
            )
        ]

    def __str__(self) -> str:
        return gettext("Guest") if self.is_guest else self.name_in_class or self.username

    @property
    def public_name(self) -> str:
        return gettext("Anonymous") if self.stays_anonymous else str(self)

    @property
    def language_in_use(self) -> str:
        """For what reaches them away from a browser, such as mail."""
        return self.language or self.last_language or settings.SITE_LANGUAGE

    @property
    def is_deleted(self) -> bool:
        """A deleted account stays as a switched-off guest until the last of its play is erased."""
        return self.is_guest and not self.is_active

    def get_session_auth_hash(self) -> str:
        """Django's follows only the password, which a passkey's holder never had."""
        of_password = super().get_session_auth_hash()
        if not self.sign_outs:
            return of_password
        return salted_hmac(of_password, str(self.sign_outs), algorithm="sha256").hexdigest()

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.name_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        self.username = names.tidy(self.username)
        if Player.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": names.NAME_TAKEN})
