from importlib import import_module

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "puzzles.players"

    def ready(self) -> None:
        import_module("puzzles.players.identity")
