from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PuzzlesConfig(AppConfig):
    name = "puzzles"

    def ready(self) -> None:
        # Seeding imports models, which cannot be loaded along with this module.
        post_migrate.connect(import_module("puzzles.seeding").seed, sender=self)
