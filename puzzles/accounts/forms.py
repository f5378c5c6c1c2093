from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from puzzles.accounts import lifecycle, ways_in
from puzzles.models import token
from puzzles.players import names

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


def _password(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=names.MAX_LENGTH,
        help_text=_("Used to sign in, and shown on the leaderboards unless you are anonymous."),
        widget=forms.TextInput({"dir": "auto"}),
    )


class ConfirmingForm(forms.Form):
    password = _password(_("Current password"), "current-password")
    # `proof.guard` sets these, and may take the field out.
    proof: lifecycle.Proof = ""
    offers_other_proof = False

    def clean(self) -> dict[str, Any]:
        return {"password": self.proof} | self.cleaned_data


class EmailForm(ConfirmingForm):
    field_order = ["email"]
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        help_text=_("Leave it empty to remove your address."),
        widget=forms.EmailInput({"autocomplete": "email", "dir": "ltr"}),
    )


class NewPasswordForm(forms.Form):
    new_password = _password(_("New password"), "new-password", PASSWORD_HELP)


class PasswordForm(NewPasswordForm, ConfirmingForm):
    field_order = ["password"]


class TokenForm(ConfirmingForm):
    field_order = ["name"]
    name = forms.CharField(
        # Translators: Asks for the name of a new API token.
        label=_("What is it for?"),
        max_length=token.MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


class ResetForm(forms.Form):
    email = forms.EmailField(
        label=_("Email"), widget=forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
    )


class PasskeyForm(forms.Form):
    name = forms.CharField(
        # Translators: Asks for the name of a new passkey.
        label=_("Which device is it on? (optional)"),
        required=False,
        max_length=ways_in.MAX_PASSKEY_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


class RemovalForm(forms.Form):
    way = forms.ChoiceField(choices=[(way, way) for way in ("password", "passkey", "provider")])
    passkey = forms.IntegerField(required=False)
