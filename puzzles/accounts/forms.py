from django import forms

from puzzles.accounts.allauth_forms import PASSWORD_HELP
from puzzles.models import token
from puzzles.players import names


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


class NameForm(forms.Form):
    name = forms.CharField(
        max_length=names.MAX_LENGTH,
        help_text="Used to sign in, and shown on the leaderboards unless you are anonymous.",
        widget=forms.TextInput({"dir": "auto"}),
    )


class ConfirmingForm(forms.Form):
    password = _password("Current password", "current-password")


class EmailForm(ConfirmingForm):
    field_order = ["email"]
    email = forms.EmailField(
        required=False,
        help_text="Leave it empty to remove your address.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class NewPasswordForm(forms.Form):
    new_password = _password("New password", "new-password", PASSWORD_HELP)


class PasswordForm(NewPasswordForm, ConfirmingForm):
    field_order = ["password"]


class TokenForm(ConfirmingForm):
    field_order = ["name"]
    name = forms.CharField(
        label="What is it for?",
        max_length=token.MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


class ResetForm(forms.Form):
    email = forms.EmailField(widget=forms.EmailInput({"autocomplete": "email"}))
