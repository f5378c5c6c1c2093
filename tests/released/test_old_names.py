import ast
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest

from puzzles.old_names.table import MODULES, NAMES
from tests.released import surface


def test_an_old_path_gives_the_same_module_as_the_new_one():
    assert [
        old for old, new in MODULES.items() if import_module(old) is not import_module(new)
    ] == []
    assert import_module("puzzles.domain.days").__spec__.name == "puzzles.core.days"


def test_a_name_that_left_its_module_is_the_same_object():
    assert [old for old, new in NAMES.items() if resolve_name(old) is not resolve_name(new)] == []


def test_what_was_never_released_is_still_missing():
    assert find_spec("puzzles.domain.nothing") is None
    with pytest.raises(AttributeError, match="nothing"):
        resolve_name("puzzles.domain.curation.nothing")


def test_the_project_uses_no_old_path():
    used = set()
    for folder in (*surface.PACKAGES, "benchmarks", "tests"):
        for path in surface.ROOT.glob(f"{folder}/**/*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.ImportFrom):
                    used |= {node.module, *(f"{node.module}.{one.name}" for one in node.names)}
    assert used & {*MODULES, *NAMES} == set()
