from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.http import HttpRequest

from puzzles.accounts import lifecycle
from puzzles.players.models import Player

PASSWORD_HELP = "At least 8 characters, and not a common password."


def _describe(field: forms.Field, label: str, help_text: str = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)


def _email_help() -> str:
    if settings.MAIL_ENABLED:
        return "Used only to reset your password. You get a link to confirm it."
    return "For resetting your password, once this site is set up to send email."


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _describe(self.fields["username"], "Name", "Shown on the leaderboards.")
        _describe(self.fields["password1"], "Password", PASSWORD_HELP)
        _describe(self.fields["email"], "Email (optional)", _email_help())

    def try_save(self, request: HttpRequest) -> tuple[Player, None]:
        """The API signs up by the same rules."""
        data = self.cleaned_data
        return lifecycle.create_account(data["username"], data["password1"], data["email"]), None


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With room for an email address, so that whoever types one is told what is wrong.
        self.fields["login"] = forms.CharField(
            max_length=lifecycle.MAX_EMAIL_LENGTH,
            widget=self.fields["login"].widget,
        )
        _describe(self.fields["login"], "Name")
        _describe(self.fields["password"], "Password")

    def clean_login(self) -> str:
        name: str = super().clean_login()
        if lifecycle.is_an_address(name):
            raise forms.ValidationError(lifecycle.NOT_AN_ADDRESS)
        return name
