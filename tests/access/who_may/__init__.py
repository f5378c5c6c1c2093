"""Who may use each route, by its name, in one module a feature.

`POST:name` or `DELETE:name` overrides for one method.
"""

from importlib import import_module
from pkgutil import iter_modules

WHO_MAY = {
    name: who
    for feature in iter_modules(__path__)
    for who, names in import_module(f"{__name__}.{feature.name}").ROUTES.items()
    for name in names.split()
}
