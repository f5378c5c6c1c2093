"""Runs pytest, with this command's arguments, against a throwaway PostgreSQL."""

import os
import subprocess
import sys

import pytest

from tests.services.servers import Postgres

if __name__ == "__main__":
    try:
        server = Postgres()
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        sys.exit(missing.msg)
    with server:
        status = subprocess.call(
            [sys.executable, "-m", "pytest", *sys.argv[1:]],
            env=os.environ | {"TOKENFLIP_TEST_DATABASE_URL": server.url},
        )
    sys.exit(status)
