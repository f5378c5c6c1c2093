"""Keeps released import paths working. An old path gives the very module of the new one."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType

from puzzles.old_names.table import MODULES, NAMES

_ROOT = Path(__file__).parents[2]
_PACKAGES = {path.rpartition(".")[0] for path in MODULES}
_LEFT_BY_A_NAME = {path.rpartition(".")[0] for path in NAMES}


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            return ModuleSpec(fullname, _MovedLoader())
        if (
            fullname in _PACKAGES
            and not _ROOT.joinpath(*fullname.split("."), "__init__.py").exists()
        ):
            return ModuleSpec(fullname, None, is_package=True)
        if fullname in _LEFT_BY_A_NAME:
            file = str(_ROOT.joinpath(*fullname.split(".")).with_suffix(".py"))
            return spec_from_file_location(fullname, file, loader=_StayedLoader(fullname, file))
        return None


class _MovedLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever its loader leaves in sys.modules.
        moved = sys.modules[module.__name__] = import_module(MODULES[module.__name__])
        _offer_old_names(moved)


class _StayedLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _offer_old_names(module)


def _offer_old_names(module: ModuleType) -> None:
    homes = {}
    for old, new in NAMES.items():
        path, _, name = old.rpartition(".")
        if MODULES.get(path, path) == module.__name__:
            homes[name] = new

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(homes[name])

    vars(module)["__getattr__"] = find


def install() -> None:
    sys.meta_path.insert(0, _Finder())
