"""Django's page for roles, with the checks that the site's other forms have."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db import models

from puzzles.web.staff.conflicts import ConflictCheckedForm
from puzzles.web.staff.model_admin import StaffAdmin

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(StaffAdmin[Any], auth_admin.GroupAdmin):
    form = ConflictCheckedForm
    # Django's two-pane chooser mislabels its icons for screen readers.
    filter_horizontal = ()
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
