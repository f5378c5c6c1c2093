import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[1]


def test_no_release_older_than_the_tested_one_is_allowed():
    tested = {}
    for line in (ROOT / "constraints.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            pin = Requirement(line)
            tested.setdefault(pin.name.lower(), Version(next(iter(pin.specifier)).version))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    libraries = [
        each for each in map(Requirement, project["dependencies"]) if each.name != "tzdata"
    ]
    lowest = {
        library.name.lower(): Version(bound.version).release
        for library in libraries
        for bound in library.specifier
        if bound.operator == ">="
    }
    assert lowest == {
        name: tested[name].release[:2] for name in (each.name.lower() for each in libraries)
    }
