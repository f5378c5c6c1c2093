"""Back up the sample site as this release: python -m tests.backups.make_release_fixture

Run it once, as a release is made. The fixtures of earlier releases are never made again.
"""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.services.site import Site

RELEASES = Path(__file__).with_name("releases")
SECRET_KEY = "The key of the sample site, which guards nothing and is no secret."
BUILD = "from tests.backups import sample_site as s; s.build(); print(*s.empty_tables())"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, TOKENFLIP_SECRET_KEY=SECRET_KEY, TOKENFLIP_TIME_ZONE="UTC")
        if (migrated := site.command("migrate")).returncode:
            sys.exit(migrated.stderr)
        if empty := site.python(BUILD):
            sys.exit(f"First give tests/backups/sample_site.py a row of: {empty}")
        backup = site.command("backup", RELEASES / f"{version('tokenflip')}.backup")
    print(backup.stdout + backup.stderr, end="")
    sys.exit(backup.returncode)
