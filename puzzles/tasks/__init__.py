"""Background jobs. The database records the work owed; a message only wakes a worker.

Every task is safe to repeat. A `periodic` one also runs at start-up and at its
interval, which is how dropped work is found.
"""

import pkgutil
from importlib import import_module

for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
