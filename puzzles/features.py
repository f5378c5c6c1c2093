"""The site's features. Each plugs in by having a module of the name that a registry looks for."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# Highest first, as in the import contract: a feature imports only those listed after it.
FEATURES = (
    "owner",
    "moderation",
    "desk",
    "demo",
    "pupils",
    "homework",
    "accounts",
    "submissions",
    "leaderboards",
    "leagues",
    "lab",
    "pictures",
    "training",
    "races",
    "learn",
    "rush",
    "packs",
    "runs",
    "offline",
    "reminders",
    "languages",
    "play",
    "divisions",
    "web",
    "standings",
    "daily",
    "boards",
    "core",
)


def load(name: str) -> list[ModuleType]:
    """Import the module called `name`, such as urls or tasks, of each feature that has one."""
    paths = (f"puzzles.{feature}.{name}" for feature in FEATURES)
    return [import_module(path) for path in paths if find_spec(path)]
