"""The rows that every site starts with: the two roles, and the default week."""

from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Model

from puzzles.daily import recipes
from puzzles.models import Recipe

# A site's groups are its own once made, so a permission added here needs a data migration too.
ROLES = {
    "Curator": (
        "puzzles.view_puzzle",
        "puzzles.add_puzzle",
        "puzzles.change_puzzle",
        "puzzles.delete_puzzle",
        "puzzles.view_daily",
        "puzzles.add_daily",
        "puzzles.change_daily",
        "puzzles.void_daily",
        "puzzles.view_batch",
        "puzzles.add_batch",
        "puzzles.view_recipe",
        "puzzles.change_recipe",
        "puzzles.view_pack",
        "puzzles.add_pack",
        "puzzles.change_pack",
        "puzzles.delete_pack",
        "admin.view_logentry",
    ),
    "Moderator": ("players.hide_player", "puzzles.strike_attempt", "admin.view_logentry"),
}


def seed(apps: Apps = installed_apps, **_: Any) -> None:
    """Runs after every migration. It makes only what is missing, so a site's own changes stay."""
    try:
        for model in ("auth.Group", "admin.LogEntry", "players.Player", "puzzles.Recipe"):
            apps.get_model(model)
    except LookupError:
        return  # Migrated backwards, or only in part.
    # Django creates each app's permissions after this has run, unless that app is listed earlier.
    for label in ("puzzles", "players", "admin"):
        create_permissions(installed_apps.get_app_config(label), verbosity=0, apps=apps)
    permissions = {
        f"{permission.content_type.app_label}.{permission.codename}": permission
        for permission in Permission.objects.select_related("content_type")
    }
    for role, names in ROLES.items():
        with transaction.atomic():
            group, is_new = Group.objects.get_or_create(name=role)
            if is_new:
                group.permissions.set(permissions[name] for name in names if name in permissions)
    # Migrated only in part, the table may lack columns that today's recipes have.
    if _columns(apps.get_model("puzzles.Recipe")) >= _columns(Recipe):
        Recipe.objects.bulk_create(recipe for recipe in recipes.week() if recipe.pk is None)


def _columns(model: type[Model]) -> set[str]:
    return {field.name for field in model._meta.fields}
