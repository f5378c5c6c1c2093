"""One module a feature. Models that a single feature uses are imported from their own modules."""

from importlib import import_module
from pkgutil import iter_modules

from puzzles.models.attempt import Attempt
from puzzles.models.daily import Daily, Recipe
from puzzles.models.heartbeat import Heartbeat
from puzzles.models.puzzle import Preview, Puzzle
from puzzles.models.standings import ScoreCount

__all__ = ["Attempt", "Daily", "Heartbeat", "Preview", "Puzzle", "Recipe", "ScoreCount"]

# Django knows a model only once its module has been imported.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
