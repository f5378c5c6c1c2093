"""The entry point behind both `tokenflip` and `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

SOLVER_COMMANDS = {"solve", "census"}


def main() -> None:
    if sys.argv[1:2] and sys.argv[1] in SOLVER_COMMANDS:
        # The site's settings create a data folder, and these commands must write nothing.
        settings.configure(INSTALLED_APPS=["solver"])
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tokenflip_site.settings")
        try:
            settings.INSTALLED_APPS  # noqa: B018 - loads the settings, so a bad one is one line
        except ImproperlyConfigured as error:
            print(error, file=sys.stderr)
            sys.exit(2)
    try:
        execute_from_command_line()
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database failed: {reason}. Check DATABASE_URL, and that it is migrated.")
