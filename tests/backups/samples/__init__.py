"""A feature adds rows to the sample site with a module here that has `add(player, now)`."""

from importlib import import_module
from pkgutil import iter_modules


def add_all(player, now):
    for feature in iter_modules(__path__):
        import_module(f"{__name__}.{feature.name}").add(player, now)
