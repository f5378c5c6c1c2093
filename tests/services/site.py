"""The real `tokenflip serve`, in its own data folder on a free loopback port.

Its processes read the real clock. So that the date changes nothing, a site is in a time zone where
it is about noon, and its database asks for the same kind of board on every weekday.
"""

import atexit
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import psutil
import psycopg
import requests

MANAGE = str(Path(__file__).parents[2] / "manage.py")
NOON_ZONE = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
# Every daily is 5×5, with no twist and a par of 5 or 6.
PREPARE_DATABASE = """
from puzzles.daily import recipes
from tokenflip_site import database
database.migrate()
plain = recipes.default_recipe(1)
Recipe.objects.update(**{name: getattr(plain, name) for name in recipes.SETTINGS})
"""
COLLECT_STATIC = "from tokenflip_site.serving import static_files as s; s.collect_if_changed()"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return value


def alive(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    return [process for process in processes if is_alive(process)]


@cache
def _prepared(code):
    """The data folder that this code leaves. Sites copy from it, which saves each some seconds."""
    folder = tempfile.mkdtemp(prefix="tokenflip-prepared-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    site = Site(folder)
    site.python(code)
    return site.data


class Site:
    def __init__(
        self, folder, program=(sys.executable, MANAGE), cwd=None, from_nothing=False, **variables
    ):
        Path(folder).mkdir(exist_ok=True)
        self.program, self.cwd, self.from_nothing = program, cwd, from_nothing
        self.data = Path(folder, "site data")
        self.log = Path(folder, "serve.log")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(
                ("DJANGO_", "TOKENFLIP_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SENTRY_")
            )
        } | {"TOKENFLIP_DATA_DIR": str(self.data), "TOKENFLIP_TIME_ZONE": NOON_ZONE, **variables}

    def __enter__(self):
        return self if self.process and self.process.poll() is None else self.start()

    def __exit__(self, *_):
        self.stop()

    def web_alone(self, *arguments):
        """With no workers or beat, which are half of the cost of a start. It suits `with`."""
        return self.start(*arguments, role="web")

    def start(self, *arguments, role="serve"):
        """Run `serve`, or one of `web`, `worker` and `beat` alone."""
        port = ("--port", str(self.port)) if role in ("serve", "web") else ()
        if not self.from_nothing:
            self.prepare()
            if port and not (self.data / "static/.fingerprint").exists():
                collected = _prepared(COLLECT_STATIC) / "static"
                shutil.copytree(collected, self.data / "static", dirs_exist_ok=True)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, role, *port, *arguments],
                cwd=self.cwd,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, role)
        except BaseException:
            self.stop()
            raise
        assert self.process.poll() is None, self.output
        return self

    def prepare(self):
        """Give the site its SQLite database, unless it has one. Quicker than `migrate`."""
        self.data.mkdir(mode=0o700, exist_ok=True)
        file = self.data / "tokenflip.sqlite3"
        if not self.environment.get("DATABASE_URL") and not file.exists():
            shutil.copy(_prepared(PREPARE_DATABASE) / file.name, file)
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(60)

    @property
    def output(self):
        return self.log.read_text()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def child(self, word):
        """The supervised process with this title: granian, worker, outside or beat."""
        for process in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if " ".join(process.cmdline()).split() == ["tokenflip", word]:
                    return process
        return None

    def kill(self, word):
        """SIGKILL a supervised process together with its own children."""
        os.killpg(self.child(word).pid, signal.SIGKILL)

    def health(self):
        """What /healthz reports, or nothing while the web server is away."""
        try:
            return requests.get(f"{self.url}/healthz", timeout=30).json()
        except requests.ConnectionError:
            return {}

    def query(self, sql):
        """Rows straight from the database, which is quick enough to poll."""
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(self.data / "tokenflip.sqlite3", timeout=30)
        with closing(connection):
            return connection.execute(sql).fetchall()

    def command(self, *arguments):
        return subprocess.run(
            [*self.program, *arguments],
            cwd=self.cwd,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    def python(self, code):
        """Run code against the site's database, and return what it prints."""
        done = self.command("shell", "--verbosity", "0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
