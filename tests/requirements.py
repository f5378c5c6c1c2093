"""What a test needs from outside. Missing things skip on a laptop and fail in CI."""

import os
import shutil
from pathlib import Path

import pytest


def program(name, package, path=None):
    found = shutil.which(name, path=path)
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is missing: install the {package} package")
    return found


def outside_data(name):
    folder = os.environ.get("TOKENFLIP_TEST_DATA")
    if not folder:
        pytest.skip(f"set TOKENFLIP_TEST_DATA to a folder that holds {name}")
    return Path(folder, name)
