"""Django's page for roles, with the checks that the site's other forms have."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import HttpRequest

from puzzles.web.staff.model_admin import StaffAdmin

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(StaffAdmin[Any], auth_admin.GroupAdmin):
    # Django's two-pane chooser mislabels its icons for screen readers.
    filter_horizontal = ()
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        # Most tables have no page at the desk, so their permissions would allow nothing.
        on_desk = filter(self.admin_site.is_registered, apps.get_models())
        kinds = ContentType.objects.get_for_models(*on_desk).values()
        offered = models.Q(content_type__in=kinds) | models.Q(group__isnull=False)
        kwargs["queryset"] = Permission.objects.filter(offered).distinct()
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Django would list every row that links the group to a member or a permission.
        going = [f"{group}. Its members keep their accounts, and lose this role." for group in objs]
        return going, {"groups": len(going)}, set(), []
