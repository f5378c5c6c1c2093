"""The entry point behind both `tokenflip` and `manage.py`."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, ManagementUtility
from django.db import OperationalError

SOLVER_COMMANDS = {"solve", "census", "fit"}


class _Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        """Django would put "CommandError:" before a refusal, from its commands and ours."""
        command = super().fetch_command(subcommand)
        execute = command.execute

        def execute_or_refuse(*args: Any, **options: Any) -> str | None:
            try:
                return execute(*args, **options)
            except CommandError as refusal:
                if options["traceback"]:
                    raise
                command.stderr.write(str(refusal))
                sys.exit(refusal.returncode)

        command.execute = execute_or_refuse  # type: ignore[method-assign]
        return command


def run(argv: list[str]) -> None:
    """Run a command line, once the settings are chosen."""
    _Utility(argv).execute()


def main() -> None:
    # The solver multiplies no matrices, so numpy's thread pool would only cost memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
        run(sys.argv)
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database failed: {reason}. Check DATABASE_URL, and that it is migrated.")
