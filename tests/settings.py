"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

# A developer's own site must never be touched, so the tests have their own variables.
for _name in list(os.environ):
    if (
        _name.startswith(("TOKENFLIP_", "REDIS_URL", "EMAIL_URL", "SENTRY_"))
        and "_TEST_" not in _name
    ):
        del os.environ[_name]
# Or numpy starts idle threads in every process that a test spawns.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["DATABASE_URL"] = os.environ.get("TOKENFLIP_TEST_DATABASE_URL", "")
os.environ["TOKENFLIP_DATA_DIR"] = tempfile.mkdtemp(prefix="tokenflip-test-")
atexit.register(shutil.rmtree, os.environ["TOKENFLIP_DATA_DIR"], ignore_errors=True)

from tokenflip_site.settings import *  # noqa: E402, F403
from tokenflip_site.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that threads contend for it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # Races and the live server run many more threads than a web process does.
    DATABASES["default"]["OPTIONS"]["pool"] |= {"max_size": 20, "timeout": 60}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A test changes the data and looks again within the second, or with the clock stopped.
REUSE_FRONT_PAGE = False
# Look a static file up when it is asked for. Otherwise every test client lists them all first.
WHITENOISE_AUTOREFRESH = True
