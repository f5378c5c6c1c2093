"""The curators' desk and the moderators' tools. Each module registers its own models."""

import pkgutil
from importlib import import_module

for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
