from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from puzzles import features


class PuzzlesConfig(AppConfig):
    name = "puzzles"

    def ready(self) -> None:
        # These import models, which cannot be loaded along with this module.
        post_migrate.connect(import_module("puzzles.seeding").seed, sender=self)
        features.load("signals")
