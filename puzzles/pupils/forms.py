from django import forms
from django.utils.translation import gettext_lazy

from puzzles.models.pupils import MAX_NAME_LENGTH
from puzzles.players import names

# A shared tablet must not offer one child's typing to the next.
_FORGETFUL = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false", "dir": "auto"}


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The code on your card"),
        max_length=100,
        widget=forms.TextInput(
            _FORGETFUL | {"autocapitalize": "characters", "autofocus": True, "dir": "ltr"}
        ),
    )


class PasteForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Names"),
        help_text=gettext_lazy(
            "Type one on each line, or paste them from a register or a spreadsheet. "
            "First names are enough. Only the class sees them."
        ),
        strip=False,
        widget=forms.Textarea(_FORGETFUL | {"rows": 10}),
    )
    swapped = forms.BooleanField(required=False, widget=forms.HiddenInput)


class RenameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name in the class"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput(_FORGETFUL),
    )


class TakeoverForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Choose a name"),
        help_text=gettext_lazy("You sign in with it. Do not use your real name."),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(_FORGETFUL),
    )
    new_password = forms.CharField(
        label=gettext_lazy("Choose a password"),
        help_text=gettext_lazy("It needs at least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
