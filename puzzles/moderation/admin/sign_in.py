"""The admin's sign-in, which treats an email address as the site's own does."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm

from puzzles.accounts import lifecycle


class StaffSignInForm(AdminAuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = lifecycle.MAX_EMAIL_LENGTH

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if lifecycle.is_an_address(name):
            raise forms.ValidationError(lifecycle.NOT_AN_ADDRESS)
        return name


admin.site.login_form = StaffSignInForm
