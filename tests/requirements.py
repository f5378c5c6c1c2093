"""What a test needs from outside. Missing things skip on a laptop and fail in CI."""

import os
import shutil
from pathlib import Path

import pytest

# Each program, with the Debian package that has it, and what goes untested without it.
PROGRAMS = {
    "chromium": ("chromium", "pages in a browser"),
    "initdb": ("postgresql", "PostgreSQL"),
    "redis-server": ("redis-server", "Redis"),
    "pgbouncer": ("pgbouncer", "PgBouncer"),
    "nginx": ("nginx-light", "nginx"),
    "caddy": ("caddy", "Caddy"),
    "git": ("git", "installing"),
    "make": ("make", "make run"),
}
MISSING = "is missing: install the"


def find(name):
    # Debian keeps servers off the PATH.
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"], "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


def program(name):
    package, _ = PROGRAMS[name]
    found = find(name)
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} {MISSING} {package} package")
    return found


def not_tested(skip_reasons):
    """One line about the tests that lacked a program, or nothing if none did."""
    count = sum(MISSING in reason for reason in skip_reasons)
    if not count:
        return None
    # A test stops at the first program that it lacks, so its reason may not name them all.
    packages, subjects = zip(*(PROGRAMS[name] for name in PROGRAMS if not find(name)), strict=True)
    return (
        f"Not tested: {', '.join(subjects)} ({count} skipped). "
        f"To test everything, run: sudo apt install {' '.join(packages)}"
    )


def outside_data(name):
    folder = os.environ.get("TOKENFLIP_TEST_DATA")
    if not folder:
        pytest.skip(f"set TOKENFLIP_TEST_DATA to a folder that holds {name}")
    return Path(folder, name)
