import os
import shlex
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from solver.management.base import TerminalCommand
from tokenflip_site import data_folder, database
from tokenflip_site.metrics import folder as metrics_folder
from tokenflip_site.serving import network, processes, static_files
from tokenflip_site.serving.supervisor import Supervisor, run_apart


class Command(TerminalCommand):
    help = "Migrate the database, then run the web server, a Celery worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        processes.add_web_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        # Until the supervisor takes the signals over, either one ends start-up quietly.
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: sys.exit(0))
        processes.check_web_arguments(host, port, workers)
        try:
            with data_folder.serving(settings.DATA_DIR, network.urls(host, port)[0]):
                self._serve(host, port, workers)
        except data_folder.AlreadyServed as address:
            raise CommandError(
                f"Token Flip is already running on {settings.DATA_DIR}, at {address}. "
                "For a second site, set TOKENFLIP_DATA_DIR.",
                returncode=2,
            ) from None

    def _serve(self, host: str, port: int, workers: int) -> None:
        run_apart(database.migrate, static_files.collect_if_changed)
        web = processes.web_server(host, port, workers)
        children = [web, *processes.workers(), processes.beat()]
        with (
            metrics_folder.kept_for(host, port),
            _admin_command() as admin_command,
            Supervisor(children) as supervisor,
        ):
            if processes.wait_until_serving(supervisor, web, host, port):
                self._announce(host, port, admin_command)
                supervisor.run()

    def _announce(self, host: str, port: int, admin_command: str) -> None:
        local, *others = network.urls(host, port)
        self.stdout.write(f"Token Flip is at {local}")
        for address in others:
            self.stdout.write(f"On your network: {address}")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        self.stdout.write(f"To create an admin, run:\n  {admin_command}")
        self.stdout.write("Ctrl-C stops the site.")
        self.stdout.flush()


@contextmanager
def _admin_command() -> Iterator[str]:
    """A line that works in any other terminal, whatever its folder and environment."""
    program = Path(sys.executable).with_name("tokenflip")
    entry = [program] if program.exists() else [sys.executable, Path(sys.argv[0]).resolve()]
    words = ["env", shlex.quote(f"TOKENFLIP_DATA_DIR={settings.DATA_DIR}")]
    # The URL may hold a password, so the line reads it from a file that only this user can.
    url_file = settings.DATA_DIR / "database_url"
    url_file.unlink(missing_ok=True)
    if url := os.environ.get("DATABASE_URL", "").strip():
        url_file.touch(mode=0o600)
        file = settings.DATABASES["default"]["NAME"]
        url_file.write_text(f"sqlite:///{file}" if isinstance(file, Path) else url)
        words.append(f'DATABASE_URL="$(cat {shlex.quote(str(url_file))})"')
    try:
        yield " ".join([*words, shlex.join(map(str, entry)), "createsuperuser"])
    finally:
        url_file.unlink(missing_ok=True)
