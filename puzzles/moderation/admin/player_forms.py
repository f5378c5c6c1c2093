"""The forms in which a superuser manages an account."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm

from puzzles.accounts import lifecycle
from puzzles.core.errors import Conflict
from puzzles.moderation import superusers
from puzzles.players.models import Player
from puzzles.web.forms import showing_refusals
from puzzles.web.staff.conflicts import ConflictCheckedForm


class NewPlayerForm(AdminUserCreationForm):
    password_hash = ""
    usable_password = forms.ChoiceField(
        label="Signing in",
        choices=[("true", "With the password below"), ("false", "No password for now")],
        initial="true",
        required=False,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": forms.CharField}

    def clean_username(self) -> str:
        # Player.clean refuses a taken name, by the site's own idea of which names are the same.
        return str(self.cleaned_data["username"])

    def set_password_and_save(self, user: Any, *args: Any, **kwargs: Any) -> Any:
        if not (self.password_hash and self.cleaned_data["set_usable_password"]):
            return super().set_password_and_save(user, *args, **kwargs)
        # Only the admin hashes ahead, and it saves the player itself.
        user.password = self.password_hash
        return user


class PlayerForm(ConflictCheckedForm[Player], UserChangeForm[Player]):
    # It has a page of its own.
    password = None  # type: ignore[assignment]

    class Meta:
        model = Player
        fields = ["username", "email"]
        field_classes = {"username": forms.CharField}
        labels = {"is_superuser": "Superuser"}
        help_texts = {"is_superuser": "Can do everything, and manages accounts."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(roles := self.fields.get("groups"), forms.ModelMultipleChoiceField):
            roles.widget = forms.CheckboxSelectMultiple()
            roles.widget.choices = roles.choices
            roles.help_text = ""

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def clean(self) -> None:
        super().clean()
        if not all(map(self.cleaned_data.get, ("is_superuser", "is_staff", "is_active"))):
            with showing_refusals(self):
                superusers.require_one_besides([self.instance.pk])


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("usable_password") == "false":
            try:
                superusers.require_one_besides([self.user.pk])
            except Conflict as error:
                # Django's page shows no error that belongs to the whole form.
                self.add_error("usable_password", error.detail)
                return None
        return super().clean()

    def save(self, commit: bool = True) -> Any:
        lifecycle.save_password(super().save(commit=False))
        return self.user
