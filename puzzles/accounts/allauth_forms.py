from typing import Any

from allauth.account import forms as allauth_forms
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from puzzles.accounts import lifecycle, ways_in
from puzzles.accounts.forms import PASSWORD_HELP
from puzzles.players.models import Player


def _describe(field: forms.Field, label: str, help_text: Any = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs["dir"] = "ltr" if isinstance(field, forms.EmailField) else "auto"


def _describe_sign_up(fields: dict[str, forms.Field]) -> None:
    _describe(fields["username"], gettext("Name"), gettext("Shown on the leaderboards."))
    if "password1" not in fields:
        email_help = gettext("Used only to get you back in if you cannot sign in.")
    elif settings.MAIL_ENABLED:
        email_help = gettext("Used only to reset your password. You get a link to confirm it.")
    else:
        email_help = gettext("For resetting your password, once this site is set up to send email.")
    _describe(fields["email"], gettext("Email (optional)"), email_help)
    if "password1" in fields:
        _describe(fields["password1"], gettext("Password"), PASSWORD_HELP)
    elif not settings.MAIL_ENABLED:
        del fields["email"]


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _describe_sign_up(self.fields)

    def try_save(self, request: HttpRequest) -> tuple[Player, None]:
        """The API signs up by the same rules."""
        data = self.cleaned_data
        return lifecycle.create_account(data["username"], data["password1"], data["email"]), None


class PasskeySignupForm(SignupForm):
    # The view sets these, once it has verified the device's answer.
    player_id: int
    credential: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, by_passkey=True, **kwargs)
        # allauth's own step for making the passkey is not wanted.
        self.by_passkey = False

    @transaction.atomic
    def try_save(self, request: HttpRequest) -> tuple[Player, None]:
        name, email = self.cleaned_data["username"], self.cleaned_data.get("email", "")
        player = lifecycle.create_account(name, None, email, player_id=self.player_id)
        ways_in.add_passkey(player, self.credential)
        return player, None


class ProviderSignupForm(provider_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _describe_sign_up(self.fields)

    @transaction.atomic
    def try_save(self, request: HttpRequest) -> tuple[Player, None]:
        name, email = self.cleaned_data["username"], self.cleaned_data.get("email", "")
        player = lifecycle.create_account(name, None, email)
        self.sociallogin.user = self.sociallogin.account.user = player
        self.sociallogin.account.save()
        return player, None


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With room for an email address, so that whoever types one is told what is wrong.
        self.fields["login"] = forms.CharField(
            max_length=lifecycle.MAX_EMAIL_LENGTH,
            widget=self.fields["login"].widget,
        )
        _describe(self.fields["login"], gettext("Name"))
        _describe(self.fields["password"], gettext("Password"))

    def clean_login(self) -> str:
        name: str = super().clean_login()
        if lifecycle.is_an_address(name):
            raise forms.ValidationError(lifecycle.NOT_AN_ADDRESS)
        return name
